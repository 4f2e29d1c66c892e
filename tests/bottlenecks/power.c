/* cause_in_l1: library_call; scalar */
#include <math.h>
#include <stddef.h>
#pragma isalab values(x, 1..9)
void slow(size_t n, const double x[n], double y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = pow(x[i], 4);
}
void mended(size_t n, const double x[n], double y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = (x[i] * x[i]) * (x[i] * x[i]);
}
