/* cause_in_l1: square_root; scalar */
#include <math.h>
#include <stddef.h>
void slow(size_t n, const float x[n], const float y[n], float energy[n]) {
    for (size_t i = 0; i < n; i++) {
        const double speed = sqrt((double)x[i] * x[i] + (double)y[i] * y[i]);
        energy[i] = (float)(speed * speed);
    }
}
void mended(size_t n, const float x[n], const float y[n], float energy[n]) {
    for (size_t i = 0; i < n; i++)
        energy[i] = (float)((double)x[i] * x[i] + (double)y[i] * y[i]);
}
