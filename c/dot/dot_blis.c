/* Peer: BLIS's bli_sdotv and bli_ddotv, where BLIS is installed. */
#include "blis_library.h"
#include <isalab/dot.h>

/* Longer arrays go in pieces, since BLIS may count in 32 bits. */
static const size_t PIECE = (size_t)1 << 30;

static void (*sdotv)(int conjugate_x, int conjugate_y, long n, const float *x, long x_step, const float *y,
                     long y_step, float *result);
static void (*ddotv)(int conjugate_x, int conjugate_y, long n, const double *x, long x_step, const double *y,
                     long y_step, double *result);

static bool find_dots(void *library) {
    sdotv = dlsym(library, "bli_sdotv");
    ddotv = dlsym(library, "bli_ddotv");
    return sdotv && ddotv;
}

static bool load(char *text, size_t size) {
    return load_blis(text, size, find_dots);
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

#define OPTIONS .role = "peer", .about = "BLIS's bli_sdotv and bli_ddotv.", .library = load
VARIANT(dot, f32, blis, "", dot_f32, OPTIONS);
VARIANT(dot, f64, blis, "", dot_f64, OPTIONS);
