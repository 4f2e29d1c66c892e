/* The plain C copy, which is also the specification of every other variant. copy_O0.c, copy_O2.c and
 * copy_O3.c compile this same text; the Makefile picks each one's optimisation level from its name.
 * It adds -fno-builtin, or the compiler would replace these loops with a call to memcpy. */
#include <isalab/copy.h>

static void copy_i32(size_t n, const int32_t *restrict src, int32_t *restrict dst) {
    for (size_t i = 0; i < n; i++)
        dst[i] = src[i];
}

static void copy_f32(size_t n, const float *restrict src, float *restrict dst) {
    for (size_t i = 0; i < n; i++)
        dst[i] = src[i];
}

static void copy_f64(size_t n, const double *restrict src, double *restrict dst) {
    for (size_t i = 0; i < n; i++)
        dst[i] = src[i];
}
