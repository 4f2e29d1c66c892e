/* cause_in_l1: -; scalar */
#include <stddef.h>
void slow(size_t n, const float x[n], float y[n]) {
    volatile float given = 1e-40f;
    const float tiny = given;
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + tiny * (float)(i & 7) / 4 * 0;
}
void mended(size_t n, const float x[n], float y[n]) {
    volatile float given = 1e-4f;
    const float tiny = given;
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + tiny * (float)(i & 7) / 4 * 0;
}
