/* cause: dependent; dependent random */
#include <stddef.h>
#pragma isalab values(next, 0..n - 1)
#pragma isalab power_of_two(n)
unsigned slow(size_t n, const unsigned next[n]) {
    unsigned sum = 0;
    for (size_t walker = 0; walker < 4; walker++)
        for (size_t step = 0, at = walker; step < n / 8; step++)
            sum += at = (next[at] + step) & (n - 1);
    return sum;
}
unsigned mended(size_t n, const unsigned next[n]) {
    unsigned sum = 0;
    for (size_t step = 0, a = 0, b = 1, c = 2, d = 3; step < n / 8; step++) {
        a = (next[a] + step) & (n - 1), b = (next[b] + step) & (n - 1);
        c = (next[c] + step) & (n - 1), d = (next[d] + step) & (n - 1);
        sum += a + b + c + d;
    }
    return sum;
}
