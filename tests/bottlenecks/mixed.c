/* cause_in_l1: sse_after_avx; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
void slow(size_t n, const float x[n], float y[n]) {
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        AT(eight, y + i) = AT(eight, x + i) + AT(eight, x + i);
        __asm__ volatile("movaps %%xmm14, %%xmm15" : : : "xmm15");
    }
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
}
void mended(size_t n, const float x[n], float y[n]) {
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        AT(eight, y + i) = AT(eight, x + i) + AT(eight, x + i);
        __asm__ volatile("vmovaps %%xmm14, %%xmm15" : : : "xmm15");
    }
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
}
#endif
