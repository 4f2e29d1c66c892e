/* cause_in_l1: horizontal_sum chain; chain */
#include "lanes.h"
float plain(size_t n, const float x[n]) {
    float s = 0;
    for (size_t i = 0; i < n; i++)
        s += x[i];
    return s;
}
#ifdef __AVX2__
float slow(size_t n, const float x[n]) {
    float s = 0;
    four lanes = {0};
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        four pairs = __builtin_ia32_haddps(AT(four, x + i), AT(four, x + i));
        s += __builtin_ia32_haddps(pairs, pairs)[0];
    }
    FOR_THE_REST(i, n) s += x[i];
    return s + lanes[0] + lanes[1] + lanes[2] + lanes[3];
}
float mended(size_t n, const float x[n]) {
    float s = 0;
    four lanes = {0};
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        lanes += AT(four, x + i);
    }
    FOR_THE_REST(i, n) s += x[i];
    return s + lanes[0] + lanes[1] + lanes[2] + lanes[3];
}
#endif
