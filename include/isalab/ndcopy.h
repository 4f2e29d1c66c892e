/* ndcopy: dst = src, over two views of up to five dimensions. See isalab/shape.h.
 *
 * T is float (f32), and the values are finite and normal. n is the product of the extents, and may be 0. src
 * and dst point at the elements with coordinates 0, are aligned to the element and no further, and do not
 * overlap. A kernel may read what lies between the elements of src, but must not write between those of dst.
 *
 * On several threads, each call gets a slice: one extent is smaller, and the strides are the same.
 *
 * A GPU launcher takes device pointers, queues its work on gpu->stream, and returns a CUDA status. */
#ifndef ISALAB_NDCOPY_H
#define ISALAB_NDCOPY_H

#include <isalab/shape.h>
#include <isalab/variant.h>

#define ISALAB_SIGNATURE_ndcopy(T, ndcopy)                                                                   \
    void ndcopy(size_t n, const T *src, T *dst, const isalab_shape *shape)
#define ISALAB_SIGNATURE_ndcopy_GPU(T, ndcopy)                                                               \
    int ndcopy(size_t n, const T *src, T *dst, const isalab_shape *shape, const isalab_gpu *gpu)

#endif
