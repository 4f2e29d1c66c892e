/* cause: misprediction; scalar bandwidth */
#include <stddef.h>
unsigned slow(size_t n, const int x[n]) {
    volatile unsigned last = 0;
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        if (x[i] > 0)
            sum += last = x[i];
    return sum;
}
unsigned mended(size_t n, const int x[n]) {
    volatile unsigned last = 0;
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += last = x[i] & -(x[i] > 0);
    return sum;
}
