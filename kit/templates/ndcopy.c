/* dst = src over two strided views. isalab/shape.h describes them, and isalab/ndcopy.h is the contract.
 *
 * The planner's walk (isalab/plan.h) merges the dimensions and gives each row's start, which leaves you the
 * loop along a row. This file is compiled at -O2 for any CPU. To use intrinsics, put
 * __attribute__((target("avx2"))) before the function, and name the same flags on the VARIANT line. */
#include <isalab/ndcopy.h>
#include <isalab/plan.h>

static void ndcopy_your_name(size_t n, const float *src, float *dst, const isalab_shape *shape) {
    (void)n;
    isalab_walk walk;
    isalab_begin_walk(&walk, shape, 0);
    const isalab_shape *row = &walk.merged;
    while (isalab_walk_on(&walk))
        for (size_t i = 0; i < row->extent[0]; i++)
            dst[walk.dst + i * row->dst_stride[0]] = src[walk.src + isalab_src_offset(row, 0, i)];
}

/* The workload, the type, the name, the CPU flags that it needs, and the function. */
VARIANT(ndcopy, f32, your_name, "", ndcopy_your_name, .about = "One element an iteration.");
