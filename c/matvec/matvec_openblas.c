/* Peer: OpenBLAS's cblas_sgemv and cblas_dgemv, which compute y = alpha A x + beta y. Given no columns, BLAS
 * leaves y as it was. */
#include "openblas_library.h"
#include <isalab/matvec.h>
#include <string.h>

enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

static void (*sgemv)(int layout, int transpose, int m, int n, float alpha, const float *a, int row_step,
                     const float *x, int x_step, float beta, float *y, int y_step);
static void (*dgemv)(int layout, int transpose, int m, int n, double alpha, const double *a, int row_step,
                     const double *x, int x_step, double beta, double *y, int y_step);

static bool find_products(void *library) {
    sgemv = dlsym(library, "cblas_sgemv");
    dgemv = dlsym(library, "cblas_dgemv");
    return sgemv && dgemv;
}

static bool load(char *text, size_t size) {
    return load_openblas(text, size, find_products);
}

static void matvec_f32(size_t m, size_t n, const float *a, const float *x, float *y) {
    if (n == 0)
        memset(y, 0, m * sizeof *y);
    else
        sgemv(ROW_MAJOR, NO_TRANSPOSE, (int)m, (int)n, 1, a, (int)n, x, 1, 0, y, 1);
}

static void matvec_f64(size_t m, size_t n, const double *a, const double *x, double *y) {
    if (n == 0)
        memset(y, 0, m * sizeof *y);
    else
        dgemv(ROW_MAJOR, NO_TRANSPOSE, (int)m, (int)n, 1, a, (int)n, x, 1, 0, y, 1);
}

#define OPTIONS                                                                                              \
    .role = "peer", .about = "OpenBLAS's cblas_sgemv and cblas_dgemv.", .library = load, .largest = INT32_MAX
VARIANT(matvec, f32, openblas, "", matvec_f32, OPTIONS);
VARIANT(matvec, f64, openblas, "", matvec_f64, OPTIONS);
