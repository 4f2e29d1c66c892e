// The first CUDA dot product that most people write: a thread for each element.
//
// Each block adds its products in a tree in shared memory, and one thread adds the block's sum to the result.
// A thread loads just two elements and then waits at a barrier for every level of the tree, so the memory is
// idle most of the time.
#include "grid.cuh"
#include "sum.cuh"
#include <isalab/dot.h>

template <typename T>
static __global__ void dot_naive(size_t n, const T *a, const T *b, T *result) {
    __shared__ Number<T> sums[1024];
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    sums[threadIdx.x] = i < n ? Number<T>(a[i]) * Number<T>(b[i]) : 0;

    for (unsigned left = blockDim.x; left > 1; left = (left + 1) / 2) {
        __syncthreads();
        if (threadIdx.x < left / 2) // fold the upper half onto the lower
            sums[threadIdx.x] += sums[threadIdx.x + (left + 1) / 2];
    }
    if (threadIdx.x == 0)
        atomicAdd(reinterpret_cast<Number<T> *>(result), sums[0]);
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    cudaMemsetAsync(result, 0, sizeof *result, gpu->stream);
    dot_naive<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, a, b, result);
    return cudaGetLastError();
}

#define OPTIONS .role = "step", .about = "One element a thread, and a tree in shared memory.", .rung = 10
VARIANT(dot, i32, cuda_naive, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_naive, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cuda_naive, "", dot<double>, OPTIONS);
