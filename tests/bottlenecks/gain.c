/* cause_in_l1: library_call; scalar */
#include <math.h>
#include <stddef.h>
void slow(size_t n, const float x[n], float y[n]) {
    volatile float decibels = 3;
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * expf(decibels / 8);
}
void mended(size_t n, const float x[n], float y[n]) {
    volatile float decibels = 3;
    const float gain = expf(decibels / 8);
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * gain;
}
