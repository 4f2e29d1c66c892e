/* pack: S_t[i, j] = P[g_i, g_j], for every task t. See isalab/tasks.h.
 *
 * T is double (f64), and P need not be symmetric. n is the number of elements that this call writes, and may
 * be 0. P and S are aligned to the element and no further, and do not overlap. A kernel may read all of P.
 *
 * A GPU launcher takes device pointers, queues its work on gpu->stream, and returns a CUDA status. */
#ifndef ISALAB_PACK_H
#define ISALAB_PACK_H

#include <isalab/tasks.h>
#include <isalab/variant.h>

#define ISALAB_SIGNATURE_pack(T, pack) void pack(size_t n, const T *P, T *S, const isalab_tasks *tasks)
#define ISALAB_SIGNATURE_pack_GPU(T, pack)                                                                   \
    int pack(size_t n, const T *P, T *S, const isalab_tasks *tasks, const isalab_gpu *gpu)

#endif
