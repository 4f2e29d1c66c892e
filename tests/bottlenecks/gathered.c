/* cause_in_l1: gather; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
typedef int indices __attribute__((vector_size(32)));
DOUBLING(slow, 8, {
    const eight zero = {0};
    const eight got =
        __builtin_ia32_gathersiv8sf(zero, x + i, (indices){0, 1, 2, 3, 4, 5, 6, 7}, zero - 1, 4);
    AT(eight, y + i) = got + got;
})
DOUBLING(mended, 8, DOUBLED(eight))
#endif
