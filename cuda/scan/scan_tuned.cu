// The tuned scan.
//
// From scan_lookback.cu:
//   - A block that is looking back has no loads in flight, so memory sits idle. Here each block first asks L2
//     for a tile that a later block will take, and memory stays busy whatever the blocks are waiting for.
//   - Loads and stores are marked as streaming, so that L2 drops their lines before the prefetched ones.
//   - The tile stays in registers, and moves 16 bytes a thread at a time (scan_rows.cuh).
//   - The scratch is zeroed only once: each call leaves it ready for the next.
#include "prefetch.cuh"
#include "scan_lookback.cuh"
#include "scan_rows.cuh"
#include <isalab/scan.h>

constexpr int BLOCK = 256, CACHE_LINE = 128;

// The prefetch distance is one part in this many of L2. On an H100, 6 to 12 are within 1% of each other: much
// nearer does not cover a look-back, and much further the lines are evicted before they are read.
constexpr size_t L2_SHARE = 8;

template <typename T, bool EXCLUSIVE>
static __global__ __launch_bounds__(1024) void scan_tuned(Arrays<T> a, Post *posts, size_t ahead) {
    __shared__ Ticket ticket;
    __shared__ T warp_sums[WARP];
    cg::thread_block block = cg::this_thread_block();
    size_t tile = size_t{blockDim.x} * PER_THREAD;
    auto prefetch = [&](size_t first) {
        prefetch_tile(block, a.src + a.begin, first, tile, a.end - a.begin);
    };

    // No block is ahead of the first tiles. They can be on their way while the tickets are taken.
    if (blockIdx.x * tile < ahead)
        prefetch(blockIdx.x * tile);
    if (threadIdx.x == 0)
        ticket = Ticket::take(posts);
    block.sync();

    Rows<T> rows(a, ticket.tile * tile);
    prefetch(ticket.tile * tile + ahead);
    if (T total = rows.scan(EXCLUSIVE); lane() == 0)
        warp_sums[threadIdx.x / WARP] = total;
    block.sync();

    if (threadIdx.x < WARP) {
        WarpScan<T> warps(threadIdx.x < blockDim.x / WARP ? warp_sums[threadIdx.x] : 0);
        warp_sums[threadIdx.x] = look_back(posts, ticket, warps.total) + warps.before;
    }
    block.sync();
    rows.store(a, warp_sums[threadIdx.x / WARP]);
}

template <typename T>
static int scan(size_t n, const T *src, T *dst, int exclusive, const isalab_gpu *gpu) {
    using N = Number<T>;
    size_t begin = reinterpret_cast<uintptr_t>(dst) % CACHE_LINE / sizeof(T);
    Arrays<N> a = {as_numbers(src) - begin, as_numbers(dst) - begin, begin, begin + n,
                   align_together(src, dst)};
    auto *kernel = exclusive ? scan_tuned<N, true> : scan_tuned<N, false>;
    kernel<<<blocks_for(a.end, size_t{PER_THREAD} * gpu->block), gpu->block, 0, gpu->stream>>>(
        a, static_cast<Post *>(gpu->scratch), gpu->l2_bytes / L2_SHARE / sizeof(T));
    return cudaGetLastError();
}

// Enough for blocks of one warp.
static size_t scratch_bytes(size_t n) {
    return posts_bytes(n + CACHE_LINE, size_t{WARP} * PER_THREAD);
}

template <typename T>
static int zero_scratch(size_t, const T *, T *, int, const isalab_gpu *gpu) {
    return cudaMemsetAsync(gpu->scratch, 0, gpu->scratch_bytes, gpu->stream);
}

#define OPTIONS(T)                                                                                           \
    .role = "tuned",                                                                                         \
    .about = "Look-back with the tile in registers, while a later tile is prefetched into L2 to keep "       \
             "memory busy.",                                                                                 \
    .rung = 40, .block = BLOCK, .scratch = scratch_bytes, .prepare = zero_scratch<T>,                        \
    .tile = long{BLOCK} * PER_THREAD
VARIANT(scan, i32, cuda_tuned, "", scan<int32_t>, OPTIONS(int32_t));
VARIANT(scan, f32, cuda_tuned, "", scan<float>, OPTIONS(float));
