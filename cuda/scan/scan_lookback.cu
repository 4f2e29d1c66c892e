// From scan_recursive.cu: one launch, in which a block learns its offset from the blocks before it while its
// tile waits in shared memory (scan_lookback.cuh). The array is read once and written once, as in a copy.
//
// A look-back takes several round trips to L2, so a tile must be long to repay it. It adds up whichever
// totals it happens to find, so a float result may differ in its last digits from call to call.
#include "scan_lookback.cuh"
#include "scan_tile.cuh"
#include <isalab/scan.h>

constexpr int TILE = 8192;

template <typename T>
static __global__ void scan_lookback(size_t n, const T *src, T *dst, bool exclusive, Post *posts) {
    __shared__ Tile<T, TILE> tile;
    __shared__ Ticket ticket;
    __shared__ T offset;
    if (threadIdx.x == 0)
        ticket = Ticket::take(posts);
    __syncthreads();

    size_t first = size_t{ticket.tile} * TILE;
    tile.load(src, first, n);
    T total = tile.scan(exclusive);
    if (threadIdx.x < WARP)
        if (T earlier = look_back(posts, ticket, total); threadIdx.x == 0)
            offset = earlier;
    __syncthreads();
    tile.store(dst, first, n, offset);
}

static size_t scratch_bytes(size_t n) {
    return posts_bytes(n, TILE);
}

template <typename T>
static int scan(size_t n, const T *src, T *dst, int exclusive, const isalab_gpu *gpu) {
    cudaMemsetAsync(gpu->scratch, 0, scratch_bytes(n), gpu->stream);
    scan_lookback<<<blocks_for(n, TILE), gpu->block, 0, gpu->stream>>>(
        n, as_numbers(src), as_numbers(dst), exclusive, static_cast<Post *>(gpu->scratch));
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "gpu",                                                                                           \
    .about = "One pass: each block learns its offset by looking back at the totals that earlier blocks "     \
             "have posted.",                                                                                 \
    .rung = 30, .block = 512, .scratch = scratch_bytes, .tile = TILE
VARIANT(scan, i32, cuda_lookback, "", scan<int32_t>, OPTIONS);
VARIANT(scan, f32, cuda_lookback, "", scan<float>, OPTIONS);
