/* scan: running sums. dst[i] = carry + src[0] + ... + src[i]. `exclusive` is 0 or 1; if it is 1, src[i]
 * itself is left out.
 *
 * T is int32_t (i32, wrapping modulo 2^32) or float (f32). Floats may be summed in any order. n is any size,
 * 0 included. The pointers are aligned to the element and no further. dst may be src itself; otherwise the
 * arrays do not overlap.
 *
 * A CPU kernel returns the carry for whatever follows: its own carry plus all of src. So a long array can be
 * cut into pieces, as the harness does for threads. `next` is a hint that a kernel may ignore. It is NULL, or
 * else this is one piece of an array too long for the cache: dst need not be left there, and this thread will
 * soon want about n elements at `next`, which may be prefetched but not read.
 *
 * A GPU launcher takes device pointers, queues its work on gpu->stream, and returns a CUDA status. It has no
 * carry: its sums start from 0. */
#ifndef ISALAB_SCAN_H
#define ISALAB_SCAN_H

#include <isalab/variant.h>

#define ISALAB_SIGNATURE_scan(T, scan)                                                                       \
    T scan(size_t n, const T *src, T *dst, int exclusive, const T *next, T carry)
#define ISALAB_SIGNATURE_scan_GPU(T, scan)                                                                   \
    int scan(size_t n, const T *src, T *dst, int exclusive, const isalab_gpu *gpu)

#endif
