/* The tuned matrix product, for any vector width. The micro-kernels are in asm/matmul/matmul_tiles.inc.
 *
 * From matmul_avx2.asm, which reads all of B again, a row apart, for every few rows of A:
 * - B is cut into blocks that fit in L2. Each is packed once: copied in the order in which the micro-kernel
 *   reads it. Every row of A then passes over the block.
 * - A is not packed. The micro-kernel broadcasts single elements, which it can do from anywhere, and
 *   prefetches the next rows meanwhile.
 * - Threads share the work as they go, because cores are seldom equally fast. Each takes a strip of columns
 *   of B and C. One that runs out of strips helps with another's. There is no barrier, and a thread packs
 *   into its own L2, where the block would have to be copied in any case. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* One call of a micro-kernel. Strides and steps are in bytes. */
typedef struct {
    size_t depth; /* columns of A, and rows of B */
    const float *a;
    size_t a_stride;
    const float *b; /* packed */
    float *c;
    size_t c_stride;
    size_t adds;        /* whether to add to C, or to overwrite it */
    const float *ahead; /* rows of A to prefetch, from here, */
    size_t ahead_step;  /* and this much further in each iteration */
} tile;

typedef void tile_function(const tile *t);

typedef struct {
    size_t rows, vectors, lanes;     /* the largest tile is rows by vectors * lanes */
    tile_function *const *functions; /* [rows][vectors], for each size of tile from 1 by 1 */
} micro_kernels;

extern const micro_kernels avx512_kernels;

typedef struct {
    const float *start;
    size_t rows, columns, stride; /* in floats */
} matrix_part;

/* A few rows of A times a block of B. */
typedef struct {
    matrix_part a;
    const void *packed;
    float *c;
    size_t width, c_stride; /* in floats */
    bool adds;
    const float *ahead; /* the rows of A that come next */
} band;

/* A unit that multiplies whole matrices, such as AMX. Either function returns false, with C untouched, for
 * data that it cannot take. The micro-kernels then do that piece. */
typedef struct {
    size_t side;             /* the rows of a band; a block's depth and width are rounded up to it too */
    size_t deepest;          /* block */
    size_t bytes_an_element; /* when packed */
    bool (*pack)(matrix_part block, void *packed);
    bool (*multiply)(const band *work);
} matrix_unit;

/* On as many threads as OpenMP offers. `unit` may be NULL. */
void matmul_tuned(const micro_kernels *kernels, const matrix_unit *unit, size_t m, size_t n, size_t k,
                  const float *a, const float *b, float *c);
