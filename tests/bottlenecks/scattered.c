/* cause: random conflicting_stride; scalar bandwidth */
#include <stddef.h>
#pragma isalab power_of_two(n)
void slow(size_t n, const int x[n], int y[n]) {
    for (size_t i = 0; i < n; i++) {
        size_t j = (i * 2654435761u) & (n - 1);
        j ^= j >> 3;
        y[j] = ~x[j];
    }
}
void mended(size_t n, const int x[n], int y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = ~x[i];
}
