// The slow form, as AcceleratedKernels.jl's issue 75 found it. It has three steps:
//   1. Scan each tile by itself, and keep its total.
//   2. Scan the totals in the same way, once. That leaves them in separate chunks of TILE.
//   3. Add to each tile the sum of all the tiles before it.
//
// For step 3, every thread adds up the last entry of each earlier chunk. There are n / TILE^2 chunks, which
// is 4 at 2^20 and 4096 at 2^30: the work grows as n^2, from a start too small to notice.
#include "grid.cuh"
#include "scan_tile.cuh"
#include <isalab/scan.h>

constexpr int TILE = 512;

template <typename T>
static __global__ void add_earlier_chunks(size_t n, T *dst, const T *totals) {
    if (blockIdx.x == 0)
        return;
    unsigned previous = blockIdx.x - 1;
    T offset = 0;
    for (unsigned chunk = 0; chunk < previous / TILE; chunk++)
        offset += totals[chunk * TILE + TILE - 1];
    add_to_tile<TILE>(n, dst, offset + totals[previous]);
}

template <typename T>
static int scan(size_t n, const T *src, T *dst, int exclusive, const isalab_gpu *gpu) {
    using N = Number<T>;
    auto *totals = static_cast<N *>(gpu->scratch);
    unsigned tiles = blocks_for(n, TILE), chunks = blocks_for(tiles, TILE);

    isalab_step(gpu, "scan_tiles");
    scan_tiles<N, TILE>
        <<<tiles, gpu->block, 0, gpu->stream>>>(n, as_numbers(src), as_numbers(dst), exclusive, totals);
    isalab_step(gpu, "scan_totals");
    scan_tiles<N, TILE><<<chunks, gpu->block, 0, gpu->stream>>>(tiles, totals, totals, false, nullptr);
    isalab_step(gpu, "add_offsets");
    add_earlier_chunks<<<tiles, gpu->block, 0, gpu->stream>>>(n, as_numbers(dst), totals);
    return cudaGetLastError();
}

static size_t scratch_bytes(size_t n) {
    return sizeof(uint32_t) * blocks_for(n, TILE);
}

#define OPTIONS                                                                                              \
    .role = "step",                                                                                          \
    .about = "The slow form: scan tiles of 512, scan their totals in separate chunks, and have every "       \
             "thread add up the earlier chunks.",                                                            \
    .rung = 10, .block = 256, .scratch = scratch_bytes, .tile = TILE
VARIANT(scan, i32, cuda_coupled, "", scan<int32_t>, OPTIONS);
VARIANT(scan, f32, cuda_coupled, "", scan<float>, OPTIONS);
