/* The statements of isalab/fusion.h on one element, for the kernels in C and in CUDA. They count from 0. */
#ifndef ISALAB_FUSION_FORMULAS_H
#define ISALAB_FUSION_FORMULAS_H

#include <isalab/fusion.h>

typedef struct {
    const float *x[4];
    float *y[4];
} fusion_arrays;

static inline fusion_arrays gather_arrays(const float *const x[4], float *const y[4]) {
    fusion_arrays a = {{x[0], x[1], x[2], x[3]}, {y[0], y[1], y[2], y[3]}};
    return a;
}

typedef struct {
    float y[4];
} fusion_results;

/* All four statements on values that were loaded once. A result that is used again stays in its register. */
ISALAB_INLINE fusion_results fuse(int formulas, float x1, float x2, float x3, float x4) {
    fusion_results reads = {{x1 + x2 + x3 + x4, x1 * x2 * x3 * x4, x1 + x2 - x3 + x4, x1 * x2 + x3 * x4}};
    float y1 = x1 + x3, y2 = x2 + x4, y3 = y1 + x4;
    fusion_results writes = {{y1, y2, y3, y2 + y3}};
    return formulas == ISALAB_READS ? reads : writes;
}

/* The same from the x at offset i to the y at offset o: 4 loads and 4 stores. */
ISALAB_INLINE void fuse_at(int formulas, const fusion_arrays *a, size_t i, size_t o) {
    fusion_results r = fuse(formulas, a->x[0][i], a->x[1][i], a->x[2][i], a->x[3][i]);
    a->y[0][o] = r.y[0];
    a->y[1][o] = r.y[1];
    a->y[2][o] = r.y[2];
    a->y[3][o] = r.y[3];
}

/* Statement k alone, with its operands from memory. The four make 16 loads for reads, and 8 for writes. */
ISALAB_INLINE void one_statement(int formulas, int k, const fusion_arrays *a, size_t i, size_t o) {
    if (formulas == ISALAB_READS)
        a->y[k][o] = fuse(formulas, a->x[0][i], a->x[1][i], a->x[2][i], a->x[3][i]).y[k];
    else
        a->y[k][o] = k == 0   ? a->x[0][i] + a->x[2][i]
                     : k == 1 ? a->x[1][i] + a->x[3][i]
                     : k == 2 ? a->y[0][o] + a->x[3][i]
                              : a->y[1][o] + a->y[2][o];
}

#endif
