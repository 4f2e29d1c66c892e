/* The tuned matrix product on Intel's Advanced Matrix Extensions (AMX).
 *
 * AMX multiplies in BF16, which has a float's range but only 8 of its 24 significant bits. So each input is
 * split in three, x = x0 + x1 + x2, where each part is what the last left over, rounded. Of the nine products
 * of parts, six are made. The others are below 2^-24 of the whole. AMX does 16 times as many multiply-adds as
 * AVX-512, so its limit here is 2.7 times that one's.
 *
 * The blocks and threads are those of matmul_tuned.h. AMX flushes subnormals, and the split turns an infinity
 * into NaN. So a block of B, or a few rows of A, that hold an extreme value go to avx512_tuned's kernels. */
#include "matmul_tuned.h"
#include <isalab/matmul.h>

#ifdef __x86_64__

#include <errno.h>
#include <immintrin.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#define IN_ZMM __attribute__((target("avx512f")))

enum {
    LANES = 16,
    SIDE = 2 * LANES,
    PARTS = 3,
    DEEPEST = 192,  /* block. The parts of a band of A then take 36 KB, and stay in L1 */
    ROWS_AHEAD = 3, /* of the next band, which each tile prefetches */
};
typedef float floats __attribute__((vector_size(64)));
typedef uint32_t words __attribute__((vector_size(64)));

/* 32 of k, of 32 rows of A or of 32 columns of B. Each part is two tiles of 16 rows. A word has two elements
 * that are 16 apart in k: AMX only needs A and B to pair them alike, and these need no shuffle. */
typedef struct {
    words parts[PARTS][SIDE];
} step;

typedef floats tile_sums[SIDE][2];

/* Strides are in bytes. */
typedef struct {
    size_t steps;
    const step *a, *b;
    tile_sums *sums;
    const float *c; /* only to prefetch, */
    size_t c_stride;
    const float *ahead; /* as are ROWS_AHEAD rows of A from here */
    size_t ahead_stride;
} amx_call;

void matmul_amx_begin(void);
void matmul_amx_tile(const amx_call *call);
void matmul_amx_bare(const step *operands, size_t steps);
void matmul_amx_end(void);

static inline __mmask16 first_lanes(ptrdiff_t count) {
    return (__mmask16)(count >= LANES ? ~0U : count > 0 ? (1U << count) - 1 : 0);
}

/* The first `count` floats, if that is any, and then zeros. */
IN_ZMM static inline floats load(const float *from, ptrdiff_t count) {
    return _mm512_maskz_loadu_ps(first_lanes(count), from);
}

/* Two elements from 2^-50 up have no subnormal among the products of their parts that matters. One below
 * 2^127 is not rounded to infinity. */
IN_ZMM static inline __mmask16 extreme_lanes(floats x) {
    const uint32_t least = (127 - 50) << 24, too_large = (127U + 127) << 24; /* without the sign's bit */
    const words size = (words)x + (words)x;
    return _mm512_mask_cmpge_epu32_mask(_mm512_test_epi32_mask((__m512i)size, (__m512i)size),
                                        (__m512i)(size - least), _mm512_set1_epi32((int)(too_large - least)));
}

/* Writes one row of a tile of each part. Returns the lanes that had an extreme value. */
IN_ZMM static inline __mmask16 split(floats x, floats y, step *to, size_t row) {
    const __mmask16 extreme = _mm512_kor(extreme_lanes(x), extreme_lanes(y));
#pragma GCC unroll 3
    for (int part = 0; part < PARTS; part++) {
        const words of_x = ((words)x + 0x8000) & 0xFFFF0000, of_y = ((words)y + 0x8000) & 0xFFFF0000;
        to->parts[part][row] = of_x >> 16 | of_y;
        x -= (floats)of_x;
        y -= (floats)of_y;
    }
    return extreme;
}

/* Panel after panel of 32 columns, each with its steps together. */
IN_ZMM static bool pack_b(matrix_part b, void *packed) {
    const size_t steps = howmany(b.rows, SIDE);
    __mmask16 extreme = 0;
    for (size_t pair = 0; pair < steps * LANES; pair++) {
        const size_t row = pair / LANES * SIDE + pair % LANES, other = row + LANES;
        const float *x = b.start + MIN(row, b.rows - 1) * b.stride,
                    *y = b.start + MIN(other, b.rows - 1) * b.stride;
        const size_t ahead = (pair % LANES < LANES - 2 ? 2 : 2 + LANES) * b.stride * sizeof *x;
        for (size_t column = 0; column < howmany(b.columns, SIDE) * SIDE; column += LANES) {
            const ptrdiff_t count = (ptrdiff_t)(b.columns - column);
            __builtin_prefetch((const char *)(x + column) + ahead, 0, 2);
            __builtin_prefetch((const char *)(y + column) + ahead, 0, 2);
            extreme |= split(
                load(x + column, row < b.rows ? count : 0), load(y + column, other < b.rows ? count : 0),
                (step *)packed + column / SIDE * steps + pair / LANES, column % SIDE + pair % LANES);
        }
    }
    return !extreme;
}

IN_ZMM static bool pack_a(matrix_part a, step steps[]) {
    __mmask16 extreme = 0;
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < a.columns; column += SIDE) {
            const float *x = a.start + MIN(row, a.rows - 1) * a.stride + column;
            const ptrdiff_t count = (ptrdiff_t)(a.columns - column);
            extreme |= split(load(x, count), load(x + LANES, count - LANES), &steps[column / SIDE], row);
        }
    return !extreme;
}

IN_ZMM static void add_to_c(const band *work, size_t left, tile_sums sums) {
    const __mmask16 first = first_lanes((ptrdiff_t)(work->width - left)),
                    second = first_lanes((ptrdiff_t)(work->width - left) - LANES);
    const __mmask16 old = work->adds ? 0xFFFF : 0;
    float *c = work->c + left;
    for (size_t i = 0, rows = work->a.rows, stride = work->c_stride; i < rows; i++, c += stride) {
        const floats x = _mm512_maskz_loadu_ps(first & old, c),
                     y = _mm512_maskz_loadu_ps(second & old, c + LANES);
        _mm512_mask_storeu_ps(c, first, x + sums[i][0]);
        _mm512_mask_storeu_ps(c + LANES, second, y + sums[i][1]);
    }
}

/* A tile's sums are added to C only after the next tile has been started, so that nothing waits for them. */
static bool multiply(const band *work) {
    step of_a[DEEPEST / SIDE];
    tile_sums sums[2];
    if (!pack_a(work->a, of_a))
        return false;
    const size_t steps = howmany(work->a.columns, SIDE), tiles = howmany(work->width, SIDE);
    matmul_amx_begin();
    for (size_t j = 0; j <= tiles; j++) {
        if (j < tiles)
            matmul_amx_tile(&(amx_call){steps, of_a, (const step *)work->packed + j * steps, &sums[j % 2],
                                        work->c + j * SIDE, work->c_stride * sizeof(float),
                                        work->ahead + MIN(j * ROWS_AHEAD, SIDE - ROWS_AHEAD) * work->a.stride,
                                        work->a.stride * sizeof(float)});
        if (j > 0)
            add_to_c(work, (j - 1) * SIDE, sums[(j - 1) % 2]);
    }
    matmul_amx_end();
    return true;
}

static void matmul_amx(size_t m, size_t n, size_t k, const float *a, const float *b, float *c) {
    static const matrix_unit amx = {SIDE, DEEPEST, sizeof(step) / SIDE / SIDE, pack_b, multiply};
    /* With less to share it, the split takes longer than AMX saves. */
    const bool repays = m >= SIDE && n / 3 >= SIDE && k >= SIDE;
    matmul_tuned(&avx512_kernels, repays ? &amx : NULL, m, n, k, a, b, c);
}

/* For about a fifth of a millisecond. The operands have many bits set, since zeros are never slowed down. */
IN_ZMM static double run_bare(void) {
    enum { STEPS = 1 << 10 };
    step operands;
    words bits = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    for (size_t i = 0; i / SIDE < 2; i++) {
        bits = bits * 1664525 + 1013904223;
        operands.parts[i / SIDE][i % SIDE] = (bits & 0x81FF81FF) | 0x3E003E00;
    }
    matmul_amx_begin();
    matmul_amx_bare(&operands, STEPS);
    matmul_amx_end();
    return 2.0 * STEPS * SIDE * SIDE * SIDE;
}

/* Linux saves a process's tile registers only once it has asked for them. */
static bool ask_for_tiles(char *text, size_t size) {
    enum { REQUEST_PERMISSION = 0x1023, TILE_DATA = 18 };
    if (syscall(SYS_arch_prctl, REQUEST_PERMISSION, TILE_DATA) == 0)
        return true;
    snprintf(text, size, "this system does not let programs use AMX (%s)", strerror(errno));
    return false;
}

VARIANT(matmul, f32, amx, "avx512f amx_tile amx_bf16", matmul_amx, .role = "tuned", .rung = 110,
        .threads = isalab_openmp, .library = ask_for_tiles, .bare = run_bare,
        .about = "Six BF16 products on AMX's tiles, of inputs split in three.");

#endif
