// From cuda_registers: the multiply-adds move to the tensor cores, as three TF32 products (see
// tf32_split.cuh).
//
// Every GPU from sm_80 has the `mma` instruction. Two blocks share a multiprocessor, so that one can multiply
// while the other loads.
#pragma once

#include "finish_strip.cuh"
#include "register_tiles.cuh"

namespace mma_tiles {

#if __CUDA_ARCH__ >= 800
// Two slices make one short sum.
__device__ inline void multiply_slices(uint32_t stage, int slice, Strip &strip) {
    Fragment first = fragment_of(stage, slice), second = fragment_of(stage, slice + 1);
#pragma unroll
    for (int column = 0; column < TILE; column += 8) {
        uint32_t chunk =
            stage + chunk_at(threadIdx.x % 8, 2 * slice + threadIdx.x / 8 % 4) + column * ROW_BYTES;
        Fragment b;
        float sums[4];
        load_blocks(chunk + B_HIGH, b.high);
        load_blocks(chunk + B_LOW, b.low);
        multiply_parts(first, second, b, sums);
        for (int i = 0; i < 4; i++)
            strip.sums[column / 2 + i] += sums[i];
    }
}
#endif

static __global__ void __launch_bounds__(MULTIPLIERS, 2) multiply([[maybe_unused]] Product p) {
#if __CUDA_ARCH__ >= 800
    __shared__ uint4 room[STAGE_BYTES / sizeof(uint4)];
    uint32_t stage = shared_address(room), loader = threadIdx.x % LOADERS;
    Tile t = tile_numbered(p, blockIdx.x);
    Strip strip;
    for (int k_first = 0; k_first < p.k; k_first += DEPTH) {
        if (threadIdx.x < LOADERS) {
            start_copying_a(p, t, k_first, loader, stage);
            asm volatile("cp.async.wait_all;" ::: "memory");
        } else {
            ShareOfB share;
            share.load(p, t, k_first, loader);
            share.split_into(stage, loader);
        }
        __syncthreads(); // the stage is whole before any warp reads it
        for (int slice = 0; slice < SLICES; slice += 2)
            multiply_slices(stage, slice, strip);
        __syncthreads(); // all have read it before any overwrites it
    }
    finish_strip(strip, p, t);
    strip.store(p.c.at(t.top, t.left), p.n);
#endif
}

// Whether the code that this GPU runs was compiled for sm_80 or later.
inline bool is_compiled() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, multiply) == cudaSuccess && attributes.ptxVersion >= 80;
}

static int matmul(size_t m, size_t n, size_t k, const float *a, const float *b, float *c,
                  const isalab_gpu *gpu) {
    const Product p = plain_product(m, n, k, a, b, c);
    if (!suits_tf32_tiles(p))
        return register_tiles::matmul(m, n, k, a, b, c, gpu);
    multiply<<<blocks_for(m, TILE) * blocks_for(n, TILE), MULTIPLIERS, 0, gpu->stream>>>(p);
    return cudaGetLastError();
}

} // namespace mma_tiles
