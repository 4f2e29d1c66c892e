/* cause: random; bandwidth scalar */
#include <stddef.h>
#pragma isalab power_of_two(n)
unsigned slow(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[(i * (i + 1) / 2 * 40503) & (n - 1)];
    return sum;
}
unsigned mended(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
