/* Two views with the same extents, one that is read and one that is written: what ndcopy and fusion work on.
 *
 * The element with coordinates (i0, ..., i4) lies at i0 * stride[0] + ... + i4 * stride[4], counted in
 * elements. In a dense array the first coordinate changes fastest, as in Fortran and Julia. */
#ifndef ISALAB_SHAPE_H
#define ISALAB_SHAPE_H

#include <stddef.h>
#include <stdint.h>

#define ISALAB_MAX_RANK 5

/* asm/views/shape.inc lays out the same fields. A launcher's shape is in host memory: pass it on by value. */
typedef struct isalab_shape {
    size_t rank;                        /* from 1. Later dimensions have extent 1, strides 0 and no index */
    size_t extent[ISALAB_MAX_RANK];     /* any may be 0 */
    size_t src_stride[ISALAB_MAX_RANK]; /* 0 broadcasts */
    size_t dst_stride[ISALAB_MAX_RANK]; /* no two elements of dst coincide */
    /* Each is NULL, or gathers: coordinate i reads src at coordinate index[d][i]. It lies where src does. */
    const uint32_t *index[ISALAB_MAX_RANK];
} isalab_shape;

#ifdef __CUDACC__
#define ISALAB_INLINE __host__ __device__ inline
#else
#define ISALAB_INLINE static inline
#endif

/* What coordinate i of dimension d adds to an element's place in src. */
ISALAB_INLINE size_t isalab_src_offset(const isalab_shape *shape, size_t d, size_t i) {
    return (shape->index[d] ? shape->index[d][i] : i) * shape->src_stride[d];
}

ISALAB_INLINE size_t isalab_elements(const isalab_shape *shape) {
    size_t n = 1;
    for (size_t d = 0; d < shape->rank; d++)
        n *= shape->extent[d];
    return n;
}

#endif
