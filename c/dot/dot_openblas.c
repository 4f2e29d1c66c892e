/* Peer: OpenBLAS's cblas_sdot and cblas_ddot. BLAS has no integer dot product. */
#include "openblas_library.h"
#include <isalab/dot.h>

/* BLAS counts elements in an int, so longer arrays go in pieces. */
static const size_t PIECE = (size_t)1 << 30;

static float (*sdot)(int n, const float *x, int x_step, const float *y, int y_step);
static double (*ddot)(int n, const double *x, int x_step, const double *y, int y_step);

static bool find_dots(void *library) {
    sdot = dlsym(library, "cblas_sdot");
    ddot = dlsym(library, "cblas_ddot");
    return sdot && ddot;
}

static bool load(char *text, size_t size) {
    return load_openblas(text, size, find_dots);
}

static float dot_f32(size_t n, const float *a, const float *b) {
    float sum = 0;
    for (size_t i = 0; i < n; i += PIECE)
        sum += sdot((int)(n - i < PIECE ? n - i : PIECE), a + i, 1, b + i, 1);
    return sum;
}

static double dot_f64(size_t n, const double *a, const double *b) {
    double sum = 0;
    for (size_t i = 0; i < n; i += PIECE)
        sum += ddot((int)(n - i < PIECE ? n - i : PIECE), a + i, 1, b + i, 1);
    return sum;
}

#define OPTIONS .role = "peer", .about = "OpenBLAS's cblas_sdot and cblas_ddot.", .library = load
VARIANT(dot, f32, openblas, "", dot_f32, OPTIONS);
VARIANT(dot, f64, openblas, "", dot_f64, OPTIONS);
