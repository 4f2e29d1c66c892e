/* The planner that the fast kernels of ndcopy and fusion share, on the CPU and the GPU. It does the index
 * arithmetic once a call, from the extents and strides alone. Any kernel may call it; see c/views/plan.c. */
#ifndef ISALAB_PLAN_H
#define ISALAB_PLAN_H

#include <isalab/shape.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The same elements in the fewest dimensions, by rising stride in dst. Dimension 0 is then called a row. */
isalab_shape isalab_merge(const isalab_shape *shape);

/* Of a merged shape: whether a row's elements are neighbours in both views. */
static inline bool isalab_has_runs(const isalab_shape *merged) {
    return merged->src_stride[0] == 1 && merged->dst_stride[0] == 1 && !merged->index[0];
}

/* Whether each view is one run of n elements, in the same order. */
bool isalab_is_flat(const isalab_shape *shape);

/* Whether 32-bit arithmetic will do: every index and offset is below 2^30, and so stays below 2^31 when it is
 * rounded up to whole lines, tiles or blocks. */
bool isalab_is_narrow(const isalab_shape *shape);

/* How many four-byte elements of a merged shape one instruction should move: 4, or else 1. */
size_t isalab_width(const isalab_shape *merged, const void *src, const void *dst);

/* Where src runs one way and dst another, tiles keep both in whole cache lines. This deals a merged shape's
 * dimensions to a tile's sides: `down` begins with those along which dst runs, and `across` has those along
 * which src does. False if there are no such runs of at least `shortest` elements. */
bool isalab_tile(const isalab_shape *merged, size_t shortest, isalab_shape *down, isalab_shape *across);

/* In words of 32 or 64 bits, and for x and d below half their range,
 *     x / d == (x + the upper word of x * multiplier) >> shift */
typedef struct {
    uint64_t multiplier;
    unsigned shift;
} isalab_divisor;
isalab_divisor isalab_divide_by(uint64_t d, unsigned bits);

/* For the CPU: a walk over a shape's rows, or its planes, with no division. asm/views/shape.inc has the
 * layout. */
typedef struct {
    isalab_shape merged;
    size_t across;   /* a plane is dimension 0 and this one; 0 if the walk is over rows */
    size_t src, dst; /* where this row or plane begins, in elements */
    size_t at[ISALAB_MAX_RANK], begun;
} isalab_walk;

/* It takes planes if `tile` is not 0, and they hold a tile with sides of that length. */
void isalab_begin_walk(isalab_walk *walk, const isalab_shape *shape, size_t tile);
/* Goes to the first row or plane, and then to each next. False when none is left. */
bool isalab_walk_on(isalab_walk *walk);

#ifdef __cplusplus
}
#endif

#endif
