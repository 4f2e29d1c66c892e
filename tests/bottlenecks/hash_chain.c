/* cause_in_l1: chain; scalar chain */
#include <stddef.h>
unsigned slow(size_t n, const unsigned x[n]) {
    unsigned h = 0;
    for (size_t i = 0; i < n; i++)
        h = h * 16777619 + x[i];
    return h;
}
unsigned mended(size_t n, const unsigned x[n]) {
    const unsigned p = 16777619;
    unsigned h = 0;
    size_t i = 0;
    for (; i + 4 <= n; i += 4)
        h = h * (p * p * p * p) + (x[i] * (p * p * p) + x[i + 1] * (p * p) + x[i + 2] * p + x[i + 3]);
    for (; i < n; i++)
        h = h * p + x[i];
    return h;
}
