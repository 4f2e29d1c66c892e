/* Peer: OpenBLAS's cblas_sdot and cblas_ddot. BLAS has no integer dot product.
 *
 * The library is loaded when needed: linking it would start its threads in every isalab process, and its
 * absence would stop the build. It runs on one thread, and the harness splits it across cores as it does
 * any other kernel. */
#include <dlfcn.h>
#include <isalab/dot.h>
#include <stdio.h>
#include <stdlib.h>

/* BLAS counts elements in an int, so longer arrays go in pieces. */
static const size_t PIECE = (size_t)1 << 30;

static float (*sdot)(int n, const float *x, int x_step, const float *y, int y_step);
static double (*ddot)(int n, const double *x, int x_step, const double *y, int y_step);

static bool load_openblas(char *text, size_t size) {
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    void *library = dlopen("libopenblas.so.0", RTLD_NOW);
    if (!library) {
        snprintf(text, size, "OpenBLAS is missing (%s)", dlerror());
        return false;
    }
    sdot = dlsym(library, "cblas_sdot");
    ddot = dlsym(library, "cblas_ddot");
    char *(*configuration)(void) = dlsym(library, "openblas_get_config");
    if (!sdot || !ddot || !configuration) {
        snprintf(text, size, "this OpenBLAS was built without its C interface");
        return false;
    }
    snprintf(text, size, "%s", configuration()); /* names the CPU whose kernels it chose */
    return true;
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

#define OPTIONS .role = "peer", .about = "OpenBLAS's cblas_sdot and cblas_ddot.", .library = load_openblas
VARIANT(dot, f32, openblas, "", dot_f32, OPTIONS);
VARIANT(dot, f64, openblas, "", dot_f64, OPTIONS);
