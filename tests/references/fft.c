/* Kernels for docs/examples/fft.c. Each name says whether it must pass. */
#include <complex.h>
#include <isalab/fft.h>
#include <math.h>

#define PARAMETERS size_t n, const float complex *x, float complex *y

/* Without recursion: the elements are put in bit-reversed order, and then combined in place. */
static void iterate(PARAMETERS, double turn) {
    for (size_t i = 0, j = 0; i < n; i++) {
        y[j] = x[i];
        for (size_t bit = n / 2; bit && !((j ^= bit) & bit);)
            bit /= 2;
    }
    for (size_t half = 1; half < n; half *= 2)
        for (size_t k = 0; k < half; k++) {
            double angle = turn * (double)k / (double)(2 * half);
            float complex twiddle = (float)cos(angle) + (float)sin(angle) * I;
            for (size_t i = k; i < n; i += 2 * half) {
                float complex odd = y[i + half] * twiddle;
                y[i + half] = y[i] - odd;
                y[i] += odd;
            }
        }
}

static void right_by_iteration(PARAMETERS) {
    iterate(n, x, y, -2 * M_PI);
}

static void wrong_direction(PARAMETERS) {
    iterate(n, x, y, 2 * M_PI);
}

static void wrong_short_pi(PARAMETERS) {
    iterate(n, x, y, -2 * 3.1416);
}

VARIANT(fft, f32, right_by_iteration, "", right_by_iteration);
VARIANT(fft, f32, wrong_direction, "", wrong_direction);
VARIANT(fft, f32, wrong_short_pi, "", wrong_short_pi);
