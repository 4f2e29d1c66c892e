/* cause_in_l1: gather; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
void slow(size_t n, const float x[n], float y[n]) {
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        typedef int indices __attribute__((vector_size(32)));
        const eight zero = {0}, got = __builtin_ia32_gathersiv8sf(
                                    zero, x + i, (indices){0, 1, 2, 3, 4, 5, 6, 7}, zero - 1, 4);
        AT(eight, y + i) = got + got;
    }
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
}
void mended(size_t n, const float x[n], float y[n]) {
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        AT(eight, y + i) = AT(eight, x + i) + AT(eight, x + i);
    }
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
}
#endif
