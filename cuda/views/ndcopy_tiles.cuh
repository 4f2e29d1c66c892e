// The tuned ndcopy where src and dst run different ways. A block reads a tile along src into shared memory,
// and writes it out along dst, so that both move in whole cache lines.
//
// Each side of the tile may span several dimensions. An element's offset is the sum of one for its row and
// one for its column, so a block locates 2 * SIDE things and not SIDE * SIDE.
#pragma once

#include "grid.cuh"
#include "view_indexer.cuh"
#include <isalab/variant.h>

// On an H100, sides of 32 were 4 to 20% slower. 16-byte loads and streaming hints gained nothing.
constexpr unsigned SIDE = 64, IN_FLIGHT = 8;

template <typename Index>
struct Tiles {
    Indexer<Index> down, across;
    Divisor<Index> tiles_down; // neighbouring blocks are neighbours in dst, which is faster than in src
};

template <typename Index>
__global__ void __launch_bounds__(1024, FULL_BLOCKS<Index>)
    ndcopy_tiles(const float *__restrict__ src, float *__restrict__ dst, Tiles<Index> t) {
    __shared__ float tile[SIDE][SIDE + 1]; // the spare column spreads a column over all the banks
    __shared__ Offsets<Index> down[SIDE], across[SIDE];

    Index left = blockIdx.x, top = t.tiles_down.take_from(left) * SIDE;
    left *= SIDE;
    unsigned rows = min(Index{SIDE}, t.down.count - top), columns = min(Index{SIDE}, t.across.count - left);
    for (unsigned i = threadIdx.x; i < 2 * SIDE; i += blockDim.x)
        if (i < SIDE)
            down[i] = t.down.locate(top + i);
        else
            across[i - SIDE] = t.across.locate(left + i - SIDE);
    __syncthreads();

    // A warp takes half of a row, or of a column.
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32, warps = blockDim.x / 32;
    const Index src_offset[2] = {across[lane].src, across[lane + 32].src};
    for (unsigned first = warp; first < rows; first += IN_FLIGHT / 2 * warps) {
        float value[IN_FLIGHT];
#pragma unroll
        for (unsigned k = 0; k < IN_FLIGHT; k++)
            if (unsigned row = first + k / 2 * warps; row < rows && lane + k % 2 * 32 < columns)
                value[k] = src[down[row].src + src_offset[k % 2]];
#pragma unroll
        for (unsigned k = 0; k < IN_FLIGHT; k++)
            if (unsigned row = first + k / 2 * warps; row < rows && lane + k % 2 * 32 < columns)
                tile[row][lane + k % 2 * 32] = value[k];
    }
    __syncthreads();

    const Index dst_offset[2] = {down[lane].dst, down[lane + 32].dst};
    for (unsigned column = warp; column < columns; column += warps)
#pragma unroll
        for (unsigned half = 0; half < 2; half++)
            if (unsigned row = lane + half * 32; row < rows)
                dst[across[column].dst + dst_offset[half]] = tile[row][column];
}

template <typename Index>
void copy_tiles(const isalab_shape &down, const isalab_shape &across, const float *src, float *dst,
                const isalab_gpu *gpu) {
    unsigned tiles_down = blocks_for(isalab_elements(&down), SIDE);
    ndcopy_tiles<Index>
        <<<tiles_down * blocks_for(isalab_elements(&across), SIDE), gpu->block, 0, gpu->stream>>>(
            src, dst, {down, across, tiles_down});
}
