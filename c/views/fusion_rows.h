/* Shared by the fused and the unfused nested loops, so that they differ in nothing else. */
#include "view_loops.h"
#include <isalab/fusion_formulas.h>

typedef struct {
    fusion_arrays arrays;
    const isalab_shape *shape;
} call;

/* Defines the innermost loop for each_row. The statement sees the arrays as `a`, and its offsets as `at`. */
#define ROW(name, statement)                                                                                 \
    static void name(const void *arguments, offsets at) {                                                    \
        const call *c = arguments;                                                                           \
        const fusion_arrays a = c->arrays;                                                                   \
        const offsets step = {c->shape->src_stride[0], c->shape->dst_stride[0]};                             \
        for (size_t left = c->shape->extent[0]; left; left--, at.src += step.src, at.dst += step.dst)        \
            statement;                                                                                       \
    }
