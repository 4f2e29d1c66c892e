// The slow form: a thread for each element, which finds its coordinates by 64-bit division (view_divide.cuh).
#include "grid.cuh"
#include "view_divide.cuh"
#include <isalab/ndcopy.h>

static __global__ void ndcopy_divide(size_t n, const float *src, float *dst, isalab_shape shape) {
    if (size_t i = element_number(); i < n) {
        Place at = divide_out(shape, i);
        dst[at.dst] = src[at.src];
    }
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    ndcopy_divide<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, src, dst, *shape);
    return cudaGetLastError();
}

VARIANT(ndcopy, f32, cuda_divide, "", ndcopy, .role = "step",
        .about = "A thread for each element, which divides in 64 bits to find its coordinates.", .rung = 10);
