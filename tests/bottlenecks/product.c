/* cause: stride chain; scalar bandwidth */
#include <stddef.h>
void slow(size_t n, const double a[n][n], const double b[n][n], double c[n][n]) {
    for (size_t j = 0; j < n; j++)
        for (size_t k = 0; k < n; k++)
            for (size_t i = 0; i < n; i++)
                c[i][j] += a[i][k] * b[k][j];
}
void mended(size_t n, const double a[n][n], const double b[n][n], double c[n][n]) {
    for (size_t i = 0; i < n; i++)
        for (size_t k = 0; k < n; k++)
            for (size_t j = 0; j < n; j++)
                c[i][j] += a[i][k] * b[k][j];
}
