/* cause_in_l1: chain; scalar */
#include <stddef.h>
unsigned slow(size_t n, const unsigned char x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum = (sum + x[i]) % 65521;
    return sum;
}
unsigned mended(size_t n, const unsigned char x[n]) {
    unsigned long sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum % 65521;
}
