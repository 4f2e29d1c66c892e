/* Peer: BLIS's bli_sdotv and bli_ddotv, where BLIS is installed. Like OpenBLAS, it is loaded when needed. It
 * never splits a dot product among threads of its own. */
#include <dlfcn.h>
#include <isalab/dot.h>
#include <stdio.h>

/* BLIS counts in 32 or 64 bits, as it was built. Either kind finds a count below 2^31 in the same register.
 */
static const size_t PIECE = (size_t)1 << 30;
enum { NO_CONJUGATE = 0 };

static void (*sdotv)(int conjugate_x, int conjugate_y, long n, const float *x, long x_step, const float *y,
                     long y_step, float *result);
static void (*ddotv)(int conjugate_x, int conjugate_y, long n, const double *x, long x_step, const double *y,
                     long y_step, double *result);

static bool load_blis(char *text, size_t size) {
    void *library = dlopen("libblis.so.4", RTLD_NOW);
    if (!library) {
        snprintf(text, size, "BLIS is missing (%s)", dlerror());
        return false;
    }
    sdotv = dlsym(library, "bli_sdotv");
    ddotv = dlsym(library, "bli_ddotv");
    void (*start)(void) = dlsym(library, "bli_init");
    const char *(*version)(void) = dlsym(library, "bli_info_get_version_str");
    int (*chosen_kernels)(void) = dlsym(library, "bli_arch_query_id");
    const char *(*name_of)(int) = dlsym(library, "bli_arch_string");
    if (!sdotv || !ddotv || !start || !version || !chosen_kernels || !name_of) {
        snprintf(text, size, "this BLIS was built without its own interface");
        return false;
    }
    start();
    snprintf(text, size, "BLIS %s %s", version(), name_of(chosen_kernels()));
    return true;
}

static float dot_f32(size_t n, const float *a, const float *b) {
    float sum = 0, part;
    for (size_t i = 0; i < n; i += PIECE) {
        sdotv(NO_CONJUGATE, NO_CONJUGATE, (long)(n - i < PIECE ? n - i : PIECE), a + i, 1, b + i, 1, &part);
        sum += part;
    }
    return sum;
}

static double dot_f64(size_t n, const double *a, const double *b) {
    double sum = 0, part;
    for (size_t i = 0; i < n; i += PIECE) {
        ddotv(NO_CONJUGATE, NO_CONJUGATE, (long)(n - i < PIECE ? n - i : PIECE), a + i, 1, b + i, 1, &part);
        sum += part;
    }
    return sum;
}

#define OPTIONS .role = "peer", .about = "BLIS's bli_sdotv and bli_ddotv.", .library = load_blis
VARIANT(dot, f32, blis, "", dot_f32, OPTIONS);
VARIANT(dot, f64, blis, "", dot_f64, OPTIONS);
