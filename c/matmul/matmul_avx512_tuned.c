/* The tuned matrix product in ZMM registers: see matmul_tuned.h. */
#include "matmul_tuned.h"
#include <isalab/matmul.h>

#ifdef __x86_64__

enum { ROWS = 6, VECTORS = 4, LANES = 16 }; /* as in asm/matmul/matmul_avx512_tiles.asm */
extern tile_function *const matmul_avx512_tiles[ROWS * VECTORS];
const micro_kernels avx512_kernels = {ROWS, VECTORS, LANES, matmul_avx512_tiles};

static void matmul_avx512_tuned(size_t m, size_t n, size_t k, const float *a, const float *b, float *c) {
    matmul_tuned(&avx512_kernels, NULL, m, n, k, a, b, c);
}

VARIANT(
    matmul, f32, avx512_tuned, "avx512f", matmul_avx512_tuned, .role = "tuned", .rung = 100,
    .threads = isalab_openmp,
    .about =
        "ZMM registers; tiles of 6 by 64, packed blocks of B, and threads that share the work as they go.");

#endif
