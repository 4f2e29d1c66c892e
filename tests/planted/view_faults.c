/* Kernels of ndcopy and fusion with one mistake each. */
#include "../../c/views/view_loops.h"
#include <isalab/fusion_formulas.h>
#include <isalab/ndcopy.h>

static void right(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    for (size_t i = 0; i < n; i++)
        dst[divide_out(shape, i).dst] = src[divide_out(shape, i).src];
}

static void view_fills_padding(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    right(n, src, dst, shape);
    if (n && shape->extent[1] > 1 && shape->dst_stride[0] == 1 && shape->dst_stride[1] > shape->extent[0])
        dst[shape->extent[0]] = 0;
}
VARIANT(ndcopy, f32, view_fills_padding, "", view_fills_padding);

static void view_ignores_index(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    isalab_shape changed = *shape;
    changed.index[0] = NULL;
    right(n, src, dst, &changed);
}
VARIANT(ndcopy, f32, view_ignores_index, "", view_ignores_index);

/* Wrong for one mask of one rank. */
static void view_misses_a_mask(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    const size_t *s = shape->src_stride;
    if (shape->rank != 5 || s[0] || !s[1] || s[2] || s[3] || !s[4])
        right(n, src, dst, shape);
}
VARIANT(ndcopy, f32, view_misses_a_mask, "", view_misses_a_mask);

/* Right, but for what `change` then does to an element of the reads. */
static void fuse_and_then(void (*change)(const fusion_arrays *, offsets), size_t n, fusion_arrays a,
                          const isalab_shape *shape, int formulas) {
    for (size_t i = 0; i < n; i++) {
        offsets at = divide_out(shape, i);
        fuse_at(formulas, &a, at.src, at.dst);
        if (formulas == ISALAB_READS)
            change(&a, at);
    }
}

static void add_x3(const fusion_arrays *a, offsets at) {
    a->y[2][at.dst] = a->y[0][at.dst];
}

static void view_adds_x3(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                         int formulas) {
    fuse_and_then(add_x3, n, gather_arrays(x, y), shape, formulas);
}
VARIANT(fusion, f32, view_adds_x3, "", view_adds_x3);

/* No mistake: the contract allows it. */
static void contract_y4(const fusion_arrays *a, offsets at) {
    a->y[3][at.dst] = (float)((double)a->x[0][at.src] * (double)a->x[1][at.src] +
                              (double)(a->x[2][at.src] * a->x[3][at.src]));
}

static void view_contracts(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                           int formulas) {
    fuse_and_then(contract_y4, n, gather_arrays(x, y), shape, formulas);
}
VARIANT(fusion, f32, view_contracts, "", view_contracts);
