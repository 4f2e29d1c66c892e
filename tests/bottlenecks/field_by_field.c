/* cause: stride; bandwidth scalar */
#include <stddef.h>
unsigned slow(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t field = 0; field < 16; field++)
        for (size_t i = field; i < n; i += 16)
            sum += x[i];
    return sum;
}
unsigned mended(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
