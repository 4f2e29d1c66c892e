/* cause_in_l1: chain; scalar */
#include <stddef.h>
float slow(size_t n, const float x[n]) {
    float s = 0;
    for (size_t i = 0; i < n; i++)
        s += x[i];
    return s;
}
float mended(size_t n, const float x[n]) {
    float a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, j = 0, k = 0;
    size_t i = 0;
    for (; i + 10 <= n; i += 10) {
        a += x[i], b += x[i + 1], c += x[i + 2], d += x[i + 3], e += x[i + 4];
        f += x[i + 5], g += x[i + 6], h += x[i + 7], j += x[i + 8], k += x[i + 9];
    }
    for (; i < n; i++)
        a += x[i];
    return a + b + c + d + e + f + g + h + j + k;
}
