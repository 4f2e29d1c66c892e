/* fusion: four element-wise statements, from four arrays x into four arrays y. `formulas` picks them:
 *
 *            ISALAB_READS             ISALAB_WRITES
 *     y1 =   x1 + x2 + x3 + x4        x1 + x3
 *     y2 =   x1 * x2 * x3 * x4        x2 + x4
 *     y3 =   x1 + x2 - x3 + x4        y1 + x4
 *     y4 =   x1 * x2 + x3 * x4        y2 + y3
 *
 * x1 is x[0]. T is float (f32). A kernel may add and multiply in any order, and may contract y4 into a fused
 * multiply-add, which rounds once instead of twice.
 *
 * Every x is a view with the shape's src_stride, and every y one with its dst_stride: see isalab/shape.h.
 * Nothing gathers. All else is as in isalab/ndcopy.h. A launcher's two lists are in host memory, and hold
 * device pointers. */
#ifndef ISALAB_FUSION_H
#define ISALAB_FUSION_H

#include <isalab/shape.h>
#include <isalab/variant.h>

#define ISALAB_READS 0
#define ISALAB_WRITES 1

#define ISALAB_SIGNATURE_fusion(T, fusion)                                                                   \
    void fusion(size_t n, const T *const x[4], T *const y[4], const isalab_shape *shape, int formulas)
#define ISALAB_SIGNATURE_fusion_GPU(T, fusion)                                                               \
    int fusion(size_t n, const T *const x[4], T *const y[4], const isalab_shape *shape, int formulas,        \
               const isalab_gpu *gpu)

#endif
