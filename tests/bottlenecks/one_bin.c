/* cause_in_l1: chain_through_memory; scalar chain_through_memory */
#include <stddef.h>
#pragma isalab values(x, 3..3)
void slow(size_t n, const unsigned char x[n], unsigned bins[8]) {
    for (size_t i = 0; i < n; i++)
        bins[x[i] & 7]++;
}
void mended(size_t n, const unsigned char x[n], unsigned bins[8]) {
    unsigned copies[8][8] = {{0}};
    for (size_t i = 0; i < n; i++)
        copies[i & 7][x[i] & 7]++;
    for (size_t i = 0; i < 64; i++)
        bins[i & 7] += copies[i / 8][i & 7];
}
