#include <math.h>

/* The tolerance admits a polynomial in place of expf. Inputs reach 2^20, so the maximum must be subtracted.
 */
#pragma isalab tolerance(1e-5)
void softmax(size_t n, const float *x, float *y) {
    float top = x[0], total = 0;
    for (size_t i = 1; i < n; i++)
        top = x[i] > top ? x[i] : top;
    for (size_t i = 0; i < n; i++) {
        y[i] = expf(x[i] - top);
        total += y[i];
    }
    for (size_t i = 0; i < n; i++)
        y[i] /= total;
}
