/* cause_in_l1: locked_access; scalar */
#include <stddef.h>
unsigned slow(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        __atomic_fetch_add(&sum, x[i], __ATOMIC_RELAXED);
    return sum;
}
unsigned mended(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
