// axpy by cooperative groups and a grid-stride loop.
//
// From axpy_naive.cu: the grid has a fixed size, whatever n is, and each thread strides through the arrays.
// Far fewer blocks have to be started. Neighbouring threads still take neighbouring elements.
#include <cooperative_groups.h>
#include <isalab/axpy.h>

namespace cg = cooperative_groups;

constexpr unsigned BLOCKS = 1024; // with 1024 threads each, the launch of the original lab

template <typename T>
static __global__ void axpy_cg(size_t n, T a, const T *x, const T *y, T *z) {
    cg::grid_group grid = cg::this_grid();
    for (size_t i = grid.thread_rank(); i < n; i += grid.num_threads())
        z[i] = a * x[i] + y[i];
}

template <typename T>
static int axpy(size_t n, T a, const T *x, const T *y, T *z, const isalab_gpu *gpu) {
    axpy_cg<<<BLOCKS, gpu->block, 0, gpu->stream>>>(n, a, x, y, z);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu", .about = "Cooperative groups and a grid-stride loop, in 1024 blocks.", .rung = 20,        \
    .block = 1024
VARIANT(axpy, f32, cuda_cg, "", axpy<float>, OPTIONS);
VARIANT(axpy, f64, cuda_cg, "", axpy<double>, OPTIONS);
