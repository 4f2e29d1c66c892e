/* Fused, but with the slow indexing: one loop, which finds each element's coordinates by division. */
#include "view_loops.h"
#include <isalab/fusion_formulas.h>

static void fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                   int formulas) {
    const fusion_arrays a = gather_arrays(x, y);
    for (size_t i = 0; i < n; i++) {
        offsets at = divide_out(shape, i);
        if (formulas == ISALAB_READS)
            fuse_at(ISALAB_READS, &a, at.src, at.dst);
        else
            fuse_at(ISALAB_WRITES, &a, at.src, at.dst);
    }
}

VARIANT(fusion, f32, c_divide, "", fusion, .role = "step", .rung = 10,
        .about = "Fused, in one loop that divides to find each element's coordinates.");
