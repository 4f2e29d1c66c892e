/* cause_in_l1: split_page; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
static _Alignas(4096) char pages[8192];
DOUBLING(slow, 8, AT(volatile eight, pages + 4088) = DOUBLED(eight))
DOUBLING(mended, 8, AT(volatile eight, pages + 4096) = DOUBLED(eight))
#endif
