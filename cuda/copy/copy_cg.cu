// Copy by cooperative groups and a grid-stride loop.
//
// From copy_naive.cu: the grid has a fixed size, whatever n is, and each thread strides through the arrays.
// Far fewer blocks have to be started. Neighbouring threads still move neighbouring elements.
#include <cooperative_groups.h>
#include <isalab/copy.h>

namespace cg = cooperative_groups;

constexpr unsigned BLOCKS = 1024; // with 1024 threads each, the launch of the original lab

template <typename T>
static __global__ void copy_cg(size_t n, const T *src, T *dst) {
    cg::grid_group grid = cg::this_grid();
    for (size_t i = grid.thread_rank(); i < n; i += grid.num_threads())
        dst[i] = src[i];
}

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    copy_cg<<<BLOCKS, gpu->block, 0, gpu->stream>>>(n, src, dst);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu", .about = "Cooperative groups and a grid-stride loop, in 1024 blocks.", .rung = 20,        \
    .block = 1024
VARIANT(copy, i32, cuda_cg, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_cg, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_cg, "", copy<double>, OPTIONS);
