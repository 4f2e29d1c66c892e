// The tuned scan.
//
// From scan_lookback.cu:
//   - A block that is looking back has no loads in flight, so memory sits idle. Here each block first asks L2
//     for a tile that a later block will take, and memory stays busy whatever the blocks are waiting for.
//   - Loads and stores are marked as streaming, so that L2 drops their lines first and keeps the prefetched
//   ones.
//   - The tile stays in registers, and moves 16 bytes a thread at a time.
//   - The scratch is zeroed only once: each call leaves it ready for the next.
#include "chunk.cuh"
#include "prefetch.cuh"
#include "scan_lookback.cuh"
#include <isalab/scan.h>

// A warp takes ROWS rows, each of one chunk a thread. Eight is the most that fits in 64 registers a thread.
constexpr int ROWS = 8, COUNT = 4, PER_THREAD = ROWS * COUNT, PER_ROW = WARP * COUNT;
constexpr int BLOCK = 256, CACHE_LINE = 128;

// The prefetch distance is one part in this many of L2. On an H100, 6 to 12 are within 1% of each other: much
// nearer does not cover a look-back, and much further the lines are evicted before they are read.
constexpr size_t L2_SHARE = 8;

// Indices count from the start of dst's first cache line, so that rows are aligned. The elements are
// [begin, end), and only the first and last warps have to mind that.
template <typename T>
struct Arrays {
    const T *src;
    T *dst;
    size_t begin, end;
    bool src_is_aligned;
};

// One thread's part of a tile: a chunk of each of its warp's rows.
template <typename T>
struct Rows {
    static constexpr int SPAN = (ROWS - 1) * PER_ROW + COUNT;
    Chunk<T, COUNT> row[ROWS];
    size_t first;
    int from, to; // counting from `first`, the elements that exist

    __device__ Rows(const Arrays<T> &a, size_t tile_first)
        : first(tile_first + (threadIdx.x / WARP * WARP * PER_THREAD + lane() * COUNT)), from(clip(a.begin)),
          to(clip(a.end)) {
        const T *src = a.src + first;
        if (to - from == SPAN && a.src_is_aligned)
            each_row([&](auto &chunk, int i) {
                chunk = same_bits<Chunk<T, COUNT>>(__ldcs(reinterpret_cast<const uint4 *>(src + i)));
            });
        else
            each_element([&](T &element, int i) { element = from <= i && i < to ? src[i] : 0; });
    }

    __device__ int clip(size_t index) const {
        return index < first ? 0 : static_cast<int>(min(index - first, size_t{SPAN}));
    }

    // Unrolled, so that every index is a constant and the rows can live in registers.
    template <typename Visit>
    __device__ void each_row(Visit visit) {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            visit(row[r], r * PER_ROW);
    }

    template <typename Visit>
    __device__ void each_element(Visit visit) {
        each_row([&](auto &chunk, int i) {
#pragma unroll
            for (T &element : chunk.element)
                visit(element, i++);
        });
    }

    // Across the warp. Returns the warp's total.
    __device__ T scan(bool exclusive) {
        T total = 0;
        each_row([&](auto &chunk, int) {
            T sum = 0;
#pragma unroll
            for (T &element : chunk.element)
                accumulate(element, sum, exclusive);
            WarpScan<T> lanes(sum);
#pragma unroll
            for (T &element : chunk.element)
                element += total + lanes.before;
            total += lanes.total;
        });
        return total;
    }

    __device__ void store(const Arrays<T> &a, T offset) {
        T *dst = a.dst + first;
        each_element([&](T &element, int) { element += offset; });
        if (to - from == SPAN)
            each_row([&](auto &chunk, int i) {
                __stcs(reinterpret_cast<uint4 *>(dst + i), same_bits<uint4>(chunk));
            });
        else
            each_element([&](T element, int i) {
                if (from <= i && i < to)
                    dst[i] = element;
            });
    }
};

template <typename T, bool EXCLUSIVE>
static __global__ __launch_bounds__(1024) void scan_tuned(Arrays<T> a, Post *posts, size_t ahead) {
    __shared__ Ticket ticket;
    __shared__ T warp_sums[WARP];
    cg::thread_block block = cg::this_thread_block();
    size_t tile = size_t{blockDim.x} * PER_THREAD;
    auto prefetch = [&](size_t first) {
        prefetch_tile(block, a.src + a.begin, first, tile, a.end - a.begin);
    };

    if (blockIdx.x * tile <
        ahead) // nobody is ahead of the first tiles, which can load while tickets are taken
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
