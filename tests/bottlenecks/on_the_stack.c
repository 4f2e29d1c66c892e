/* cause_in_l1: stack; scalar */
#include <stddef.h>
void slow(size_t n, const unsigned x[n], unsigned y[n]) {
    for (volatile size_t i = 0; i < n; i++) {
        volatile unsigned twice = 2 * x[i];
        y[i] = twice + x[i];
    }
}
void mended(size_t n, const unsigned x[n], unsigned y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = 3 * x[i];
}
