/* cause: bandwidth; bandwidth */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = 8 * x[i];
}
static void twice(size_t n, const float *x, float *y) {
    size_t i = 0;
    for (; i + 8 <= n; i += 8)
        AT(eight, y + i) = 2 * AT(eight, x + i);
    FOR_THE_REST(i, n) y[i] = 2 * x[i];
}
void slow(size_t n, const float x[n], float y[n]) {
    twice(n, x, y), twice(n, y, y), twice(n, y, y);
}
void mended(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i += 64)
        slow(n - i < 64 ? n - i : 64, x + i, y + i);
}
