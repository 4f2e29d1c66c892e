/* The plain C version, which is also the specification of every other variant.
 *
 * From fusion_unfused_O2.c: the four statements share one set of loops, so each array is passed over once. */
#include "fusion_rows.h"

ROW(reads_row, fuse_at(ISALAB_READS, &a, at.src, at.dst))
ROW(writes_row, fuse_at(ISALAB_WRITES, &a, at.src, at.dst))

static void fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                   int formulas) {
    (void)n;
    each_row(shape, formulas == ISALAB_READS ? reads_row : writes_row, &(call){gather_arrays(x, y), shape});
}

VARIANT(fusion, f32, c, "", fusion, .role = "c", .rung = 20,
        .about = "Fused: one set of nested loops for all four statements, at -O2 and not vectorised.");
