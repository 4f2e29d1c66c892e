// Dot product by cooperative groups and a grid-stride loop.
//
// From dot_naive.cu: the grid has a fixed size, and each thread strides through the arrays, adding many
// products in a register before any thread waits for another. Neighbouring threads still read neighbouring
// elements. The groups name the sets of threads that work together: the grid here, block and warp in sum.cuh.
// Nothing synchronises the whole grid, so an ordinary launch will do.
#include "sum.cuh"
#include <isalab/dot.h>

constexpr unsigned BLOCKS = 1024; // with 1024 threads each, the launch of the original lab

template <typename T>
static __global__ void dot_cg(size_t n, const T *a, const T *b, T *result) {
    cg::grid_group grid = cg::this_grid();
    Number<T> sum = 0;
    for (size_t i = grid.thread_rank(); i < n; i += grid.num_threads())
        sum += Number<T>(a[i]) * Number<T>(b[i]);
    add_to_result(sum, result);
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    cudaMemsetAsync(result, 0, sizeof *result, gpu->stream);
    dot_cg<<<BLOCKS, gpu->block, 0, gpu->stream>>>(n, a, b, result);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu", .about = "Cooperative groups and a grid-stride loop, in 1024 blocks.", .rung = 20,        \
    .block = 1024
VARIANT(dot, i32, cuda_cg, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_cg, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cuda_cg, "", dot<double>, OPTIONS);
