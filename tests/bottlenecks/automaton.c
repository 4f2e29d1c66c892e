/* cause_in_l1: chain_of_loads; scalar chain */
#include <stddef.h>
unsigned slow(size_t n, const unsigned char x[n]) {
    static const unsigned char next[8] = {0, 1, 2, 3, 0, 1, 2, 3};
    unsigned state = 0;
    for (size_t i = 0; i < n; i++)
        state = next[state + (x[i] & 3)];
    return state;
}
unsigned mended(size_t n, const unsigned char x[n]) {
    unsigned state = 0;
    for (size_t i = 0; i < n; i++)
        state += x[i];
    return state & 3;
}
