/* cause_in_l1: chain_through_memory; chain */
#include <stddef.h>
void slow(size_t n, const float x[n], float total[1]) {
    volatile float *at = total;
    for (size_t i = 0; i < n; i++)
        *at += x[i];
}
void mended(size_t n, const float x[n], float total[1]) {
    float s = *total;
    for (size_t i = 0; i < n; i++)
        s += x[i];
    *total = s;
}
