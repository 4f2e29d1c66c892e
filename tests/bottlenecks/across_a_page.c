/* cause_in_l1: split_page; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
void slow(size_t n, const float x[n], float y[n]) {
    static _Alignas(4096) char pages[8192];
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        AT(volatile eight, pages + 4088) = AT(eight, y + i) = AT(eight, x + i) + AT(eight, x + i);
    }
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
}
void mended(size_t n, const float x[n], float y[n]) {
    static _Alignas(4096) char pages[8192];
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        AT(volatile eight, pages + 4096) = AT(eight, y + i) = AT(eight, x + i) + AT(eight, x + i);
    }
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
}
#endif
