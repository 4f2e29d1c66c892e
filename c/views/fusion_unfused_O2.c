/* Unfused: each statement has nested loops of its own, as four array assignments would. Nothing divides, but
 * the arrays pass through the cache once for each statement that names them. */
#include "fusion_rows.h"

ROW(reads_y1, one_statement(ISALAB_READS, 0, &a, at.src, at.dst))
ROW(reads_y2, one_statement(ISALAB_READS, 1, &a, at.src, at.dst))
ROW(reads_y3, one_statement(ISALAB_READS, 2, &a, at.src, at.dst))
ROW(reads_y4, one_statement(ISALAB_READS, 3, &a, at.src, at.dst))
ROW(writes_y1, one_statement(ISALAB_WRITES, 0, &a, at.src, at.dst))
ROW(writes_y2, one_statement(ISALAB_WRITES, 1, &a, at.src, at.dst))
ROW(writes_y3, one_statement(ISALAB_WRITES, 2, &a, at.src, at.dst))
ROW(writes_y4, one_statement(ISALAB_WRITES, 3, &a, at.src, at.dst))

static void fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                   int formulas) {
    (void)n;
    const call c = {gather_arrays(x, y), shape};
    each_row(shape, formulas == ISALAB_READS ? reads_y1 : writes_y1, &c);
    each_row(shape, formulas == ISALAB_READS ? reads_y2 : writes_y2, &c);
    each_row(shape, formulas == ISALAB_READS ? reads_y3 : writes_y3, &c);
    each_row(shape, formulas == ISALAB_READS ? reads_y4 : writes_y4, &c);
}

VARIANT(fusion, f32, c_unfused, "", fusion, .role = "step", .rung = 15,
        .about = "Nested loops for each statement in turn.");
