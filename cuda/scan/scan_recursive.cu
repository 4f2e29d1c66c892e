// From scan_coupled.cu: the totals get a whole scan, by this same method, so that a tile finds its offset
// with one load. Each level is TILE times shorter than the last, and the work grows as n.
//
// The array is still read and written twice: 4n elements of traffic, where a copy has 2n.
#include "grid.cuh"
#include "scan_tile.cuh"
#include <isalab/scan.h>

constexpr int TILE = 512;

template <typename T>
static __global__ void add_offsets(size_t n, T *dst, const T *offsets) {
    add_to_tile<TILE>(n, dst, offsets[blockIdx.x]);
}

// This level's totals go at the start of `spare`, and deeper levels' after them.
template <typename T>
static void scan_level(size_t n, const T *src, T *dst, bool exclusive, T *spare, const isalab_gpu *gpu) {
    unsigned tiles = blocks_for(n, TILE);
    scan_tiles<T, TILE><<<tiles, gpu->block, 0, gpu->stream>>>(n, src, dst, exclusive, spare);
    if (tiles == 1)
        return;
    scan_level(tiles, spare, spare, true, spare + tiles, gpu);
    add_offsets<<<tiles, gpu->block, 0, gpu->stream>>>(n, dst, spare);
}

template <typename T>
static int scan(size_t n, const T *src, T *dst, int exclusive, const isalab_gpu *gpu) {
    scan_level(n, as_numbers(src), as_numbers(dst), exclusive, static_cast<Number<T> *>(gpu->scratch), gpu);
    return cudaGetLastError();
}

static size_t scratch_bytes(size_t n) {
    unsigned tiles = blocks_for(n, TILE);
    return sizeof(uint32_t) * tiles + (tiles > 1 ? scratch_bytes(tiles) : 0);
}

#define OPTIONS                                                                                              \
    .role = "step",                                                                                          \
    .about = "The totals get a whole scan of their own, so the work is linear; the array is still read and " \
             "written twice.",                                                                               \
    .rung = 20, .block = 256, .scratch = scratch_bytes, .tile = TILE
VARIANT(scan, i32, cuda_recursive, "", scan<int32_t>, OPTIONS);
VARIANT(scan, f32, cuda_recursive, "", scan<float>, OPTIONS);
