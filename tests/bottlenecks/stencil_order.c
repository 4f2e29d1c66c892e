/* cause: stride; scalar bandwidth */
#include <stddef.h>
void slow(size_t m, size_t n, const float a[m + 2][n + 2], float b[m][n]) {
    for (size_t j = 0; j < n; j++)
        for (size_t i = 0; i < m; i++)
            b[i][j] = a[i][j + 1] + a[i + 2][j + 1] + a[i + 1][j] + a[i + 1][j + 2];
}
void mended(size_t m, size_t n, const float a[m + 2][n + 2], float b[m][n]) {
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++)
            b[i][j] = a[i][j + 1] + a[i + 2][j + 1] + a[i + 1][j] + a[i + 1][j + 2];
}
