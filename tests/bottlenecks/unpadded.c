/* cause_in_l1: set_conflict; scalar */
#include <stddef.h>
#define THROUGH_A_TILE(row)                                                                                  \
    volatile unsigned tile[32][row];                                                                         \
    unsigned sum = 0;                                                                                        \
    for (size_t i = 0; i < n; i++)                                                                           \
        tile[i % 32][i / 32 % 16] = x[i], sum += x[i];                                                       \
    return sum
unsigned slow(size_t n, const unsigned x[n]) {
    THROUGH_A_TILE(1024);
}
unsigned mended(size_t n, const unsigned x[n]) {
    THROUGH_A_TILE(1024 + 16);
}
