// Running sums, wrapping modulo 2^32: dst[i] = src[0] + ... + src[i]. If `exclusive` is 1,
// src[i] itself is left out.
//
// n may be anything, 0 included, and the arrays are aligned to the element and no further. dst may be src.
#include "scan_tile.cuh"
#include <isalab/scan.h>

constexpr int TILE = 8192;

// One block walks the whole array, and the rest of the GPU is idle. To use more blocks, each must learn the
// sum of the tiles before its own.
static __global__ void scan_your_name(size_t n, const unsigned *src, unsigned *dst, bool exclusive) {
    __shared__ Tile<unsigned, TILE> tile;
    unsigned carry = 0;
    for (size_t first = 0; first < n; first += TILE) {
        tile.load(src, first, n);
        unsigned total = tile.scan(exclusive);
        tile.store(dst, first, n, carry);
        carry += total;
    }
}

// The pointers are on the GPU. Queue all work on gpu->stream, and do not wait.
static int launch(size_t n, const int32_t *src, int32_t *dst, int exclusive, const isalab_gpu *gpu) {
    scan_your_name<<<1, gpu->block, 0, gpu->stream>>>(n, as_numbers(src), as_numbers(dst), exclusive);
    return cudaGetLastError();
}

// The workload, the type (i32 or f32), the name, the CPU flags that it needs, and the launcher.
VARIANT(scan, i32, your_name, "", launch, .about = "One block walks the array a tile at a time.");
