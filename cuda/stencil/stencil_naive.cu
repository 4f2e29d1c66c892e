// The first CUDA stencil that most people write: a thread for each element.
//
// Seven threads load each element of x, but the L1 cache serves all except the first. What limits it is that
// a thread brings only one new element from memory, and all of them together are too few bytes to keep it
// busy.
#include "grid.cuh"
#include <isalab/stencil.h>

template <typename T>
static __global__ void stencil_naive(size_t n, const T *x, T *y) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = x[i] + x[i + 1] + x[i + 2] + x[i + 3] + x[i + 4] + x[i + 5] + x[i + 6];
}

template <typename T>
static int stencil(size_t n, const T *x, T *y, const isalab_gpu *gpu) {
    stencil_naive<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, x, y);
    return cudaGetLastError();
}

#define OPTIONS .role = "step", .about = "One element a thread.", .rung = 10
VARIANT(stencil, f32, cuda_naive, "", stencil<float>, OPTIONS);
VARIANT(stencil, f64, cuda_naive, "", stencil<double>, OPTIONS);
