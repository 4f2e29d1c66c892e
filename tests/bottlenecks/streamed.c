/* cause_in_l1: non_temporal_store; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
#include <immintrin.h>
void slow(size_t n, const float x[n], float y[n]) {
    size_t i = 0;
    for (; i < n && (size_t)(y + i) % sizeof(__m256); i++)
        y[i] = x[i] + x[i];
    for (; i + 8 <= n; i += 8)
        _mm256_stream_ps(y + i, AT(eight, x + i) + AT(eight, x + i));
    FOR_THE_REST(i, n) y[i] = x[i] + x[i];
    _mm_sfence();
}
DOUBLING(mended, 8, DOUBLED(eight))
#endif
