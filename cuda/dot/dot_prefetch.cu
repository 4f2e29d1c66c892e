// Dot product by cooperative groups, with tiles prefetched.
//
// From dot_cg.cu: a block takes one tile instead of striding over the arrays, and first asks L2 for the tile
// of a block that has yet to start. Blocks start in order, so the GPU works on one narrow window of each
// array, which suits DRAM better than a grid-stride loop whose blocks drift apart. On an H100 the gain comes
// from that order, and not from the prefetch: thousands of threads already hide the latency.
#include "grid.cuh"
#include "prefetch.cuh"
#include "sum.cuh"
#include <isalab/dot.h>

template <typename T>
static __global__ void dot_prefetch(size_t n, const T *a, const T *b, T *result, size_t ahead) {
    cg::thread_block block = cg::this_thread_block();
    const size_t tile = TILE_ROWS * block.num_threads();
    const size_t first = tile * blockIdx.x;

    prefetch_tile(block, a, first + ahead, tile, n);
    prefetch_tile(block, b, first + ahead, tile, n);
    Number<T> sum = 0;
    for (size_t row = 0; row < TILE_ROWS; row++) {
        size_t i = first + row * block.num_threads() + block.thread_rank();
        sum += i < n ? Number<T>(a[i]) * Number<T>(b[i]) : 0;
    }
    add_to_result(sum, result);
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    unsigned blocks = blocks_for(n, TILE_ROWS * gpu->block);
    cudaMemsetAsync(result, 0, sizeof *result, gpu->stream);
    dot_prefetch<<<blocks, gpu->block, 0, gpu->stream>>>(n, a, b, result, prefetch_distance(gpu));
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu",                                                                                           \
    .about = "Cooperative groups; each block takes one tile, and prefetches a later one into L2.",           \
    .rung = 30, .block = 1024
VARIANT(dot, i32, cuda_prefetch, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_prefetch, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cuda_prefetch, "", dot<double>, OPTIONS);
