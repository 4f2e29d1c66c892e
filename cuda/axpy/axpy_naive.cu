// The first CUDA axpy that most people write: a thread for each element.
//
// A warp's 32 neighbouring elements travel as one request, so no bandwidth is wasted. But each thread has
// only two small loads in flight, and all of them together are too few bytes to keep memory busy.
#include "grid.cuh"
#include <isalab/axpy.h>

template <typename T>
static __global__ void axpy_naive(size_t n, T a, const T *x, const T *y, T *z) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n)
        z[i] = a * x[i] + y[i];
}

template <typename T>
static int axpy(size_t n, T a, const T *x, const T *y, T *z, const isalab_gpu *gpu) {
    axpy_naive<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, a, x, y, z);
    return cudaGetLastError();
}

#define OPTIONS .role = "step", .about = "One element a thread.", .rung = 10
VARIANT(axpy, f32, cuda_naive, "", axpy<float>, OPTIONS);
VARIANT(axpy, f64, cuda_naive, "", axpy<double>, OPTIONS);
