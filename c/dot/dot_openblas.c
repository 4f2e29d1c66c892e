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

/* OpenBLAS goes by the CPU's model. On one that it does not know, or that a virtual machine disguises, it
 * falls back to narrower vectors. So the widest kernels are asked for by name, unless the user has named
 * some. */
static void ask_for_widest_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        setenv("OPENBLAS_CORETYPE", "SkylakeX", 0);
    else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        setenv("OPENBLAS_CORETYPE", __builtin_cpu_is("amd") ? "Zen" : "Haswell", 0);
#endif
}

static bool load_openblas(char *text, size_t size) {
    ask_for_widest_kernels();
    setenv("OPENBLAS_NUM_THREADS", "1", 1); /* so that it starts no threads as it loads */
    void *library = dlopen("libopenblas.so.0", RTLD_NOW);
    if (!library) {
        snprintf(text, size, "OpenBLAS is missing (%s)", dlerror());
        return false;
    }
    sdot = dlsym(library, "cblas_sdot");
    ddot = dlsym(library, "cblas_ddot");
    char *(*configuration)(void) = dlsym(library, "openblas_get_config");
    void (*set_threads)(int) = dlsym(library, "openblas_set_num_threads");
    if (!sdot || !ddot || !configuration || !set_threads) {
        snprintf(text, size, "this OpenBLAS was built without its C interface");
        return false;
    }
    set_threads(1);                              /* an OpenMP build ignores the variable */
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
