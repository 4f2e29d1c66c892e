// The tuned ndcopy where src and dst run different ways. A block reads a tile along src into shared memory,
// and writes it out along dst, so that both move in whole cache lines.
//
// Each side of the tile may span several dimensions. An element's offset is the sum of one for its row and
// one for its column, so a block locates 2 * SIDE things and not SIDE * SIDE.
//
// A view may cut across the memory's units, and then neighbouring tiles share them:
//   - A 32-byte sector of dst is slow to write in two parts. So tiles overlap by a sector's rows, and each
//     column passes from one tile to the next where a sector ends.
//   - A line of src must still be in L2 when the second tile reads it. So blocks go only a band of tiles
//     down, and then across.
#pragma once

#include "chunk.cuh"
#include "grid.cuh"
#include "view_indexer.cuh"
#include <isalab/variant.h>

// On an H100, sides of 32 were 4 to 20% slower, and 8 loads in flight up to 2%. Taller tiles, 16-byte loads
// and streaming hints gained nothing.
constexpr unsigned SIDE = 64, IN_FLIGHT = 6, BAND = 64;

// The rows from one tile's top to the next one's.
__host__ __device__ constexpr unsigned step_down(bool overlap) {
    return overlap ? SIDE - IN_SECTOR : SIDE;
}

// A view's runs along one side of the tiles.
struct Runs {
    size_t length = 1;
    size_t starts; // the bits that are set in the address of any, in elements

    Runs(const float *array, const isalab_shape &along, const size_t stride[], const size_t other_stride[])
        : starts(in_elements(array)) {
        for (size_t d = 0; d < ISALAB_MAX_RANK; d++) {
            if (stride[d] == length)
                length *= along.extent[d];
            else if (stride[d])
                starts |= stride[d] | length;
            starts |= other_stride[d];
        }
    }
};

template <typename Index>
struct Tiles {
    Indexer<Index> down, across;
    // Neighbouring blocks are neighbours in dst, which is faster than in src.
    Divisor<Index> band, tiles_across;
    size_t blocks, dst_run;
    bool overlap;

    Tiles(const isalab_shape &rows, const isalab_shape &columns, const float *src, const float *dst)
        : down(rows), across(columns), tiles_across(blocks_for(across.count, SIDE)) {
        Runs read(src, columns, columns.src_stride, rows.src_stride);
        Runs written(dst, rows, rows.dst_stride, columns.dst_stride);
        dst_run = written.length;
        overlap = written.starts % IN_SECTOR != 0;
        size_t tiles_down = blocks_for(down.count, step_down(overlap));
        size_t bands = read.starts % IN_LINE ? blocks_for(tiles_down, BAND) : 1;
        band = blocks_for(tiles_down, bands);
        blocks = bands * band.value * tiles_across.value;
    }
};

template <typename Index, bool OVERLAP>
__global__ void __launch_bounds__(1024, FULL_BLOCKS<Index>)
    ndcopy_tiles(const float *__restrict__ src, float *__restrict__ dst, Tiles<Index> t) {
    __shared__ float tile[SIDE][SIDE + 1]; // the spare column spreads a column over all the banks
    __shared__ Offsets<Index> down[SIDE], across[SIDE];

    constexpr unsigned STEP = step_down(OVERLAP);
    Index number = blockIdx.x, in_band = t.band.take_from(number);
    Index left = t.tiles_across.take_from(number) * SIDE, top = (number * t.band.value + in_band) * STEP;
    if (top >= t.down.count)
        return;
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
    const Index above = down[0].dst, below = down[STEP % SIDE].dst;
    for (unsigned column = warp; column < columns; column += warps) {
        Index at = across[column].dst;
        unsigned begin = 0, end = rows;
        if constexpr (OVERLAP) {
            unsigned to_sector = -(in_elements(dst) + at);
            begin = top ? (to_sector - above) % IN_SECTOR : 0;
            end = min(rows, STEP + static_cast<unsigned>((to_sector - below) % IN_SECTOR));
        }
#pragma unroll
        for (unsigned half = 0; half < 2; half++)
            if (unsigned row = begin + lane + half * 32; row < end)
                dst[at + (OVERLAP ? down[row].dst : dst_offset[half])] = tile[row][column];
    }
}

template <typename Index>
void copy_tiles(const Tiles<Index> &tiles, const float *src, float *dst, const isalab_gpu *gpu) {
    auto *kernel = tiles.overlap ? ndcopy_tiles<Index, true> : ndcopy_tiles<Index, false>;
    kernel<<<tiles.blocks, gpu->block, 0, gpu->stream>>>(src, dst, tiles);
}
