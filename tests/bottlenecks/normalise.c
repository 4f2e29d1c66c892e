/* cause_in_l1: division; scalar */
#include <stddef.h>
void slow(size_t n, const double x[n], double y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] / 255;
}
void mended(size_t n, const double x[n], double y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * (1.0 / 255);
}
