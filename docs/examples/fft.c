#include <complex.h>
#include <math.h>

/* The transform of every `step`th element, from those of its even and its odd half. */
static void transform(size_t n, size_t step, const float complex *x, float complex *y) {
    if (n == 1) {
        y[0] = x[0];
        return;
    }
    transform(n / 2, 2 * step, x, y);
    transform(n / 2, 2 * step, x + step, y + n / 2);
    for (size_t k = 0; k < n / 2; k++) {
        float angle = (float)(-2 * M_PI * (double)k / (double)n);
        float complex even = y[k], odd = y[k + n / 2] * (cosf(angle) + sinf(angle) * I);
        y[k] = even + odd;
        y[k + n / 2] = even - odd;
    }
}

/* A complex number is a struct of two floats, so a failure names y[3].re or y[3].im. */
#pragma isalab power_of_two(n)
void fft(size_t n, const float complex x[n], float complex y[n]) {
    transform(n, 1, x, y);
}
