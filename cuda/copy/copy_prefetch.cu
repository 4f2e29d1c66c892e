// Copy by cooperative groups, with tiles prefetched.
//
// From copy_cg.cu: a block takes one tile instead of striding over the arrays, and first asks L2 for the tile
// of a block that has yet to start. dot_prefetch.cu says what each of the two changes is worth.
#include "grid.cuh"
#include "prefetch.cuh"
#include <isalab/copy.h>

namespace cg = cooperative_groups;

template <typename T>
static __global__ void copy_prefetch(size_t n, const T *__restrict__ src, T *__restrict__ dst, size_t ahead) {
    cg::thread_block block = cg::this_thread_block();
    const size_t tile = TILE_ROWS * block.num_threads();
    const size_t first = tile * blockIdx.x;

    prefetch_tile(block, src, first + ahead, tile, n);
    T held[TILE_ROWS]; // every load is under way before the first store waits for one
    for (size_t row = 0; row < TILE_ROWS; row++)
        if (size_t i = first + row * block.num_threads() + block.thread_rank(); i < n)
            held[row] = src[i];
    for (size_t row = 0; row < TILE_ROWS; row++)
        if (size_t i = first + row * block.num_threads() + block.thread_rank(); i < n)
            dst[i] = held[row];
}

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    unsigned blocks = blocks_for(n, TILE_ROWS * gpu->block);
    copy_prefetch<<<blocks, gpu->block, 0, gpu->stream>>>(n, src, dst, prefetch_distance(gpu));
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu",                                                                                           \
    .about = "Cooperative groups; each block takes one tile, and prefetches a later one into L2.",           \
    .rung = 30, .block = 1024
VARIANT(copy, i32, cuda_prefetch, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_prefetch, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_prefetch, "", copy<double>, OPTIONS);
