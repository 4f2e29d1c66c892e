// Copy by cooperative groups, with tiles prefetched.
//
// From copy_cg.cu: only as many blocks as the card runs at once, each taking whole tiles in turn. Before it
// copies a tile, a block asks L2 for its next one, so its loads wait for the cache instead of for memory.
#include "grid.cuh"
#include "prefetch.cuh"
#include <isalab/copy.h>

namespace cg = cooperative_groups;

template <typename T>
static __global__ void copy_prefetch(size_t n, const T *__restrict__ src, T *__restrict__ dst) {
    cg::thread_block block = cg::this_thread_block();
    const size_t tile = TILE_ROWS * block.num_threads();
    const size_t stride = tile * gridDim.x;

    for (size_t first = tile * blockIdx.x; first < n; first += stride) {
        prefetch_tile(block, src, first + stride, tile, n);
        for (unsigned row = 0; row < TILE_ROWS; row++) {
            size_t i = first + row * block.num_threads() + block.thread_rank();
            if (i < n)
                dst[i] = src[i];
        }
    }
}

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    unsigned blocks = std::min(resident_blocks(gpu), blocks_for(n, TILE_ROWS * gpu->block));
    copy_prefetch<<<blocks, gpu->block, 0, gpu->stream>>>(n, src, dst);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu", .about = "Cooperative groups; each block prefetches its next tile into L2.", .rung = 30,  \
    .block = 512
VARIANT(copy, i32, cuda_prefetch, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_prefetch, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_prefetch, "", copy<double>, OPTIONS);
