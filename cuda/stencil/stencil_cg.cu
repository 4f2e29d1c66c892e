// The stencil by cooperative groups, through a tile in shared memory.
//
// From stencil_naive.cu: the grid has a fixed size, and each block strides through x a tile at a time. It
// loads the tile and its halo, the six elements after it, once; the seven reads then come from shared memory.
// This is the textbook form. On a GPU whose L1 cache already serves those reads, the barriers can cost more
// than it saves.
#include <cooperative_groups.h>
#include <isalab/stencil.h>

namespace cg = cooperative_groups;

constexpr unsigned BLOCKS = 1024; // with 1024 threads each, the launch of the original lab
constexpr unsigned HALO = 6;

template <typename T>
static __global__ void stencil_cg(size_t n, const T *x, T *y) {
    __shared__ T tile[1024 + HALO];
    cg::grid_group grid = cg::this_grid();
    cg::thread_block block = cg::this_thread_block();
    unsigned t = block.thread_rank(), width = block.num_threads();

    for (size_t first = grid.block_rank() * width; first < n; first += grid.num_threads()) {
        for (unsigned k = t; k < width + HALO && first + k < n + HALO; k += width)
            tile[k] = x[first + k];
        block.sync(); // the tile is whole before any thread reads its neighbours' elements
        if (first + t < n)
            y[first + t] =
                tile[t] + tile[t + 1] + tile[t + 2] + tile[t + 3] + tile[t + 4] + tile[t + 5] + tile[t + 6];
        block.sync(); // every thread has read it before the next tile overwrites it
    }
}

template <typename T>
static int stencil(size_t n, const T *x, T *y, const isalab_gpu *gpu) {
    stencil_cg<<<BLOCKS, gpu->block, 0, gpu->stream>>>(n, x, y);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu", .about = "Cooperative groups, and tiles in shared memory, in 1024 blocks.", .rung = 20,   \
    .block = 1024
VARIANT(stencil, f32, cuda_cg, "", stencil<float>, OPTIONS);
VARIANT(stencil, f64, cuda_cg, "", stencil<double>, OPTIONS);
