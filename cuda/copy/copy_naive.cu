// The first CUDA copy that most people write: a thread for each element.
//
// A warp's 32 neighbouring elements travel as one request, so no bandwidth is wasted. But each thread has
// only one small load in flight, and all of them together are too few bytes to keep memory busy.
#include "grid.cuh"
#include <isalab/copy.h>

template <typename T>
static __global__ void copy_naive(size_t n, const T *src, T *dst) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n)
        dst[i] = src[i];
}

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    copy_naive<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, src, dst);
    return cudaGetLastError();
}

#define OPTIONS .role = "step", .about = "One element a thread.", .rung = 10
VARIANT(copy, i32, cuda_naive, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_naive, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_naive, "", copy<double>, OPTIONS);
