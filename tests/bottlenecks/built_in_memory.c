/* cause_in_l1: failed_forwarding; loop_overhead many_instructions */
#include "lanes.h"
void plain(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i];
}
#ifdef __AVX2__
DOUBLING(slow, 8, {
    volatile four halves[2] = {AT(four, x + i), AT(four, x + i + 4)};
    const eight whole = AT(volatile eight, halves);
    AT(eight, y + i) = whole + whole;
})
DOUBLING(mended, 8, DOUBLED(eight))
#endif
