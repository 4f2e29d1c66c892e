/* Four statements from four arrays into four. isalab/fusion.h is the contract, and isalab/fusion_formulas.h
 * has the statements on one element.
 *
 * The planner's walk (isalab/plan.h) merges the dimensions and gives each row's start, which leaves you the
 * loop along a row. This file is compiled at -O2 for any CPU. To use intrinsics, put
 * __attribute__((target("avx2"))) before the function, and name the same flags on the VARIANT line. */
#include <isalab/fusion_formulas.h>
#include <isalab/plan.h>

static void fusion_your_name(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                             int formulas) {
    (void)n;
    const fusion_arrays arrays = gather_arrays(x, y);
    isalab_walk walk;
    isalab_begin_walk(&walk, shape, 0);
    const isalab_shape *row = &walk.merged;
    while (isalab_walk_on(&walk))
        for (size_t i = 0; i < row->extent[0]; i++)
            fuse_at(formulas, &arrays, walk.src + i * row->src_stride[0], walk.dst + i * row->dst_stride[0]);
}

/* The workload, the type, the name, the CPU flags that it needs, and the function. */
VARIANT(fusion, f32, your_name, "", fusion_your_name, .about = "One element an iteration.");
