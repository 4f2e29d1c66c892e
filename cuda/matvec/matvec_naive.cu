// The first CUDA matrix-vector product that most people write: a thread for each row.
//
// It has two faults. Neighbouring threads read addresses a whole row apart, so each load of a warp touches 32
// cache lines. And a square matrix has far fewer rows than the GPU has threads, so most of it stays idle.
#include "grid.cuh"
#include <isalab/matvec.h>

template <typename T>
static __global__ void matvec_naive(size_t m, size_t n, const T *a, const T *x, T *y) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= m)
        return;
    T sum = 0;
    for (size_t j = 0; j < n; j++)
        sum += a[i * n + j] * x[j];
    y[i] = sum;
}

template <typename T>
static int matvec(size_t m, size_t n, const T *a, const T *x, T *y, const isalab_gpu *gpu) {
    matvec_naive<<<blocks_for(m, gpu->block), gpu->block, 0, gpu->stream>>>(m, n, a, x, y);
    return cudaGetLastError();
}

#define OPTIONS .role = "step", .about = "One row a thread.", .rung = 10
VARIANT(matvec, f32, cuda_naive, "", matvec<float>, OPTIONS);
VARIANT(matvec, f64, cuda_naive, "", matvec<double>, OPTIONS);
