/* cause_in_l1: chain_through_memory; chain */
#include <stddef.h>
void slow(size_t n, const double x[n], double y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + (i ? ((volatile double *)y)[i - 1] : 0);
}
void mended(size_t n, const double x[n], double y[n]) {
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        y[i] = sum += x[i];
}
