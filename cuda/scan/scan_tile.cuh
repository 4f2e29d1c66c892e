// Shared by the scan kernels: one block scans one tile in shared memory.
#pragma once

#include "scan_warp.cuh"

// Declare it __shared__. Every thread of the block makes each call.
template <typename T, int SIZE>
struct Tile {
    T padded[SIZE + SIZE / WARP];
    T warp_totals[WARP];

    // Threads walk runs that lie side by side. A gap after every 32 elements keeps them in different banks.
    __device__ T &at(unsigned i) {
        return padded[i + i / WARP];
    }

    // The tile that starts at array[first]. Past n it holds zeros.
    __device__ void load(const T *array, size_t first, size_t n) {
#pragma unroll 8
        for (unsigned i = threadIdx.x; i < SIZE; i += blockDim.x)
            at(i) = first + i < n ? array[first + i] : 0;
        __syncthreads();
    }

    // Each thread sums a run of elements, learns the sum of the runs before it, and walks its run again.
    // Returns the tile's total.
    __device__ T scan(bool exclusive) {
        unsigned length = (SIZE + blockDim.x - 1) / blockDim.x, warp = threadIdx.x / WARP;
        unsigned begin = threadIdx.x * length, end = min(begin + length, unsigned{SIZE});
        T sum = 0;
        for (unsigned i = begin; i < end; i++)
            sum += at(i);
        WarpScan<T> threads(sum);
        if (lane() == 0)
            warp_totals[warp] = threads.total;
        __syncthreads();

        WarpScan<T> warps(lane() < blockDim.x / WARP ? warp_totals[lane()] : 0);
        sum = __shfl_sync(WHOLE_WARP, warps.before, warp) + threads.before;
        for (unsigned i = begin; i < end; i++)
            accumulate(at(i), sum, exclusive);
        __syncthreads();
        return warps.total;
    }

    __device__ void store(T *array, size_t first, size_t n, T offset) {
        for (unsigned i = threadIdx.x; i < SIZE && first + i < n; i += blockDim.x)
            array[first + i] = offset + at(i);
    }
};

// Scans each tile by itself, and keeps the tiles' totals if there is a place for them.
template <typename T, int SIZE>
static __global__ void scan_tiles(size_t n, const T *src, T *dst, bool exclusive, T *totals) {
    __shared__ Tile<T, SIZE> tile;
    size_t first = size_t{blockIdx.x} * SIZE;
    tile.load(src, first, n);
    T total = tile.scan(exclusive);
    tile.store(dst, first, n, 0);
    if (totals && threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

// Adds to each element of this block's tile.
template <int SIZE, typename T>
__device__ void add_to_tile(size_t n, T *array, T offset) {
    size_t first = size_t{blockIdx.x} * SIZE;
    for (size_t i = first + threadIdx.x; i < first + SIZE && i < n; i += blockDim.x)
        array[i] += offset;
}
