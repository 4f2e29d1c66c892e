/* cause_in_l1: division; scalar */
#include <stddef.h>
void slow(size_t n, const int x[n], int y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[(i + 1) % n];
}
void mended(size_t n, const int x[n], int y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i + 1 < n ? i + 1 : 0];
}
