/* cause_in_l1: scalar chain; scalar */
#include <stddef.h>
void slow(size_t n, const unsigned x[n], unsigned y[n]) {
    for (size_t i = 0; i < n; i++) {
        y[i] = 0;
        for (int bit = 0; bit < 32; bit++)
            y[i] += x[i] >> bit & 1;
    }
}
void mended(size_t n, const unsigned x[n], unsigned y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = __builtin_popcount(x[i]);
}
