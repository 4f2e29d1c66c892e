/* cause: stride; bandwidth scalar */
#include <stddef.h>
void slow(size_t m, size_t n, const int a[m][n], int b[n][m]) {
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++)
            b[j][i] = a[i][j];
}
void mended(size_t m, size_t n, const int a[m][n], int b[n][m]) {
    for (size_t top = 0; top < m; top += 32)
        for (size_t left = 0; left < n; left += 32)
            for (size_t j = left; j < n && j < left + 32; j++)
                for (size_t i = top; i < m && i < top + 32; i++)
                    b[j][i] = a[i][j];
}
