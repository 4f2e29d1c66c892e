// Dot product by cooperative groups, with tiles prefetched.
//
// From dot_cg.cu: only as many blocks as the card runs at once, each taking whole tiles in turn. Before it
// works on a tile, a block asks L2 for its next one, so memory stays busy while the block computes, and its
// loads wait for the cache instead of for memory.
#include "grid.cuh"
#include "prefetch.cuh"
#include "sum.cuh"
#include <isalab/dot.h>

template <typename T>
static __global__ void dot_prefetch(size_t n, const T *a, const T *b, T *result) {
    cg::thread_block block = cg::this_thread_block();
    const size_t tile = TILE_ROWS * block.num_threads();
    const size_t stride = tile * gridDim.x;

    Number<T> sum = 0;
    for (size_t first = tile * blockIdx.x; first < n; first += stride) {
        prefetch_tile(block, a, first + stride, tile, n);
        prefetch_tile(block, b, first + stride, tile, n);
        for (unsigned row = 0; row < TILE_ROWS; row++) {
            size_t i = first + row * block.num_threads() + block.thread_rank();
            sum += i < n ? Number<T>(a[i]) * Number<T>(b[i]) : 0;
        }
    }
    add_to_result(sum, result);
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    unsigned blocks = std::min(resident_blocks(gpu), blocks_for(n, TILE_ROWS * gpu->block));
    cudaMemsetAsync(result, 0, sizeof *result, gpu->stream);
    dot_prefetch<<<blocks, gpu->block, 0, gpu->stream>>>(n, a, b, result);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu", .about = "Cooperative groups; each block prefetches its next tile into L2.", .rung = 30,  \
    .block = 512
VARIANT(dot, i32, cuda_prefetch, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_prefetch, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cuda_prefetch, "", dot<double>, OPTIONS);
