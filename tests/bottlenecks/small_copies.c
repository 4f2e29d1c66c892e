/* cause_in_l1: library_call; scalar */
#include <string.h>
void slow(size_t n, const int x[n], int y[n]) {
    for (size_t i = 0; i < n; i++)
        memmove(y + i, x + n - 1 - i, sizeof *x);
}
void mended(size_t n, const int x[n], int y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[n - 1 - i];
}
