/* Peer: BLIS's bli_sgemv and bli_dgemv, where BLIS is installed. They compute y = alpha A x + beta y. */
#include "blis_library.h"
#include <isalab/matvec.h>

static void (*sgemv)(int transpose, int conjugate_x, long m, long n, const float *alpha, const float *a,
                     long row_step, long column_step, const float *x, long x_step, const float *beta,
                     float *y, long y_step);
static void (*dgemv)(int transpose, int conjugate_x, long m, long n, const double *alpha, const double *a,
                     long row_step, long column_step, const double *x, long x_step, const double *beta,
                     double *y, long y_step);

static bool find_products(void *library) {
    sgemv = dlsym(library, "bli_sgemv");
    dgemv = dlsym(library, "bli_dgemv");
    return sgemv && dgemv;
}

static bool load(char *text, size_t size) {
    return load_blis(text, size, find_products);
}

static void matvec_f32(size_t m, size_t n, const float *a, const float *x, float *y) {
    const float one = 1, zero = 0;
    sgemv(NO_TRANSPOSE, NO_CONJUGATE, (long)m, (long)n, &one, a, (long)n, 1, x, 1, &zero, y, 1);
}

static void matvec_f64(size_t m, size_t n, const double *a, const double *x, double *y) {
    const double one = 1, zero = 0;
    dgemv(NO_TRANSPOSE, NO_CONJUGATE, (long)m, (long)n, &one, a, (long)n, 1, x, 1, &zero, y, 1);
}

#define OPTIONS                                                                                              \
    .role = "peer", .about = "BLIS's bli_sgemv and bli_dgemv.", .library = load, .largest = INT32_MAX
VARIANT(matvec, f32, blis, "", matvec_f32, OPTIONS);
VARIANT(matvec, f64, blis, "", matvec_f64, OPTIONS);
