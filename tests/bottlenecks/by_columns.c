/* cause: stride; bandwidth scalar */
#include <stddef.h>
void slow(size_t m, size_t n, const double a[m][n], double b[m][n]) {
    for (size_t j = 0; j < n; j++)
        for (size_t i = 0; i < m; i++)
            b[i][j] = 2 * a[i][j];
}
void mended(size_t m, size_t n, const double a[m][n], double b[m][n]) {
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++)
            b[i][j] = 2 * a[i][j];
}
