/* cause: stride; scalar bandwidth */
#include <stddef.h>
void slow(size_t m, size_t n, const unsigned a[m][n], unsigned sums[n]) {
    for (size_t j = 0; j < n; j++) {
        sums[j] = 0;
        for (size_t i = 0; i < m; i++)
            sums[j] += a[i][j];
    }
}
void mended(size_t m, size_t n, const unsigned a[m][n], unsigned sums[n]) {
    for (size_t j = 0; j < n; j++)
        sums[j] = 0;
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++)
            sums[j] += a[i][j];
}
