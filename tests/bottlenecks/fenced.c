/* cause_in_l1: fence; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
DOUBLING(slow, 8, DOUBLED(eight); __asm__ volatile("mfence"))
DOUBLING(mended, 8, DOUBLED(eight))
#endif
