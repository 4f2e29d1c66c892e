/* The plain C dot product, which is also the specification of every other variant. dot_O0.c, dot_O2.c and
 * dot_O3.c compile this same text; the Makefile picks each one's optimisation level from its name. */
#include <isalab/dot.h>

static int32_t dot_i32(size_t n, const int32_t *a, const int32_t *b) {
    uint32_t sum = 0; /* unsigned arithmetic wraps; signed overflow would be undefined */
    for (size_t i = 0; i < n; i++)
        sum += (uint32_t)a[i] * (uint32_t)b[i];
    return (int32_t)sum;
}

static float dot_f32(size_t n, const float *a, const float *b) {
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

static double dot_f64(size_t n, const double *a, const double *b) {
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}
