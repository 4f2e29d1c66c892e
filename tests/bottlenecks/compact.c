/* cause: misprediction; scalar bandwidth */
#include <stddef.h>
unsigned slow(size_t n, const int x[n]) {
    unsigned kept[64] = {0}, count = 0, sum = 0;
    for (size_t i = 0; i < n; i++)
        if (x[i] & 1)
            kept[count++ % 64] = x[i];
    for (unsigned k = 1; k < 64 && k <= count; k++)
        sum += kept[(count - k) % 64];
    return sum;
}
unsigned mended(size_t n, const int x[n]) {
    unsigned kept[64] = {0}, count = 0, sum = 0;
    for (size_t i = 0; i < n; i++) {
        kept[count % 64] = x[i];
        count += x[i] & 1;
    }
    for (unsigned k = 1; k < 64 && k <= count; k++)
        sum += kept[(count - k) % 64];
    return sum;
}
