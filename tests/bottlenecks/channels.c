/* cause: stride; scalar bandwidth */
#include <stddef.h>
void slow(size_t n, const float x[n], float y[n]) {
    for (size_t channel = 0; channel < 8; channel++)
        for (size_t i = channel; i < n; i += 8)
            y[i] = x[i] * 0.5f;
}
void mended(size_t n, const float x[n], float y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] * 0.5f;
}
