/* The plain C version, which is also the specification of every other variant.
 *
 * From ndcopy_divide_O2.c: a loop for each dimension, so the coordinates are known and nothing divides. */
#include "view_loops.h"
#include <isalab/ndcopy.h>

typedef struct {
    const float *src;
    float *dst;
    const isalab_shape *shape;
} call;

static void copy_row(const void *arguments, offsets at) {
    const call *c = arguments;
    const float *restrict src = c->src + at.src;
    float *restrict dst = c->dst + at.dst;
    size_t length = c->shape->extent[0], src_step = c->shape->src_stride[0],
           dst_step = c->shape->dst_stride[0];
    const uint32_t *index = c->shape->index[0];
    if (index)
        for (size_t i = 0; i < length; i++)
            dst[i * dst_step] = src[index[i] * src_step];
    else
        for (size_t i = 0; i < length; i++)
            dst[i * dst_step] = src[i * src_step];
}

static void ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    if (n)
        each_row(shape, copy_row, &(call){src, dst, shape});
}

VARIANT(ndcopy, f32, c, "", ndcopy, .role = "c", .rung = 20,
        .about = "A loop for each dimension, at -O2 and not vectorised.");
