/* cause_in_l1: division; scalar */
#include <stddef.h>
void slow(size_t n, const unsigned x[n], unsigned y[n]) {
    volatile unsigned given = 1000;
    const unsigned divisor = given;
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] % divisor;
}
void mended(size_t n, const unsigned x[n], unsigned y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] % 1000;
}
