/* inc: V[g_i, g_j] += S_t[i, j], for every task t. See isalab/tasks.h.
 *
 * T is double (f64). V does not start at zero, and nothing is symmetric. The adds may come in any order: the
 * harness chooses values whose sums never round. n is the number of elements that this call adds, and may be
 * 0. S and V are aligned to the element and no further, and do not overlap. A kernel may add 0 to any
 * element in its own columns of V.
 *
 * A GPU launcher takes device pointers, queues its work on gpu->stream, and returns a CUDA status. */
#ifndef ISALAB_INC_H
#define ISALAB_INC_H

#include <isalab/tasks.h>
#include <isalab/variant.h>

#define ISALAB_SIGNATURE_inc(T, inc) void inc(size_t n, const T *S, T *V, const isalab_tasks *tasks)
#define ISALAB_SIGNATURE_inc_GPU(T, inc)                                                                     \
    int inc(size_t n, const T *S, T *V, const isalab_tasks *tasks, const isalab_gpu *gpu)

#endif
