/* The tuned matrix product in YMM registers: see matmul_tuned.h. */
#include "matmul_tuned.h"
#include <isalab/matmul.h>

#ifdef __x86_64__

enum { ROWS = 6, VECTORS = 2, LANES = 8 }; /* as in asm/matmul/matmul_avx2_tiles.asm */
extern tile_function *const matmul_avx2_tiles[ROWS * VECTORS];

static void matmul_avx2_tuned(size_t m, size_t n, size_t k, const float *a, const float *b, float *c) {
    matmul_tuned(&(micro_kernels){ROWS, VECTORS, LANES, matmul_avx2_tiles}, NULL, m, n, k, a, b, c);
}

VARIANT(
    matmul, f32, avx2_tuned, "avx2 fma", matmul_avx2_tuned, .role = "tuned", .rung = 90,
    .threads = isalab_openmp,
    .about =
        "YMM registers; tiles of 6 by 16, packed blocks of B, and threads that share the work as they go.");

#endif
