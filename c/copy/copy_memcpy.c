/* Peer: the C library's memcpy, which picks its own vector width and kind of store for this CPU. */
#include "libc_version.h"
#include <isalab/copy.h>
#include <string.h>

static void copy_i32(size_t n, const int32_t *src, int32_t *dst) {
    memcpy(dst, src, n * sizeof *src);
}

static void copy_f32(size_t n, const float *src, float *dst) {
    memcpy(dst, src, n * sizeof *src);
}

static void copy_f64(size_t n, const double *src, double *dst) {
    memcpy(dst, src, n * sizeof *src);
}

#define OPTIONS .role = "peer", .about = "The C library's memcpy.", .library = name_libc
VARIANT(copy, i32, memcpy, "", copy_i32, OPTIONS);
VARIANT(copy, f32, memcpy, "", copy_f32, OPTIONS);
VARIANT(copy, f64, memcpy, "", copy_f64, OPTIONS);
