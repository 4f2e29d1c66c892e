// What cuda_tuned's multipliers do: sum a tile from the ring's stages, and store it.
#pragma once

#include "chunk.cuh"
#include "stage_ring.cuh"

// Two warpgroups each take 64 rows. While one splits its rows of A or adds up its sums, the other's products
// keep the tensor cores busy.
__device__ inline void multiply_tile(const Tile &t, Ring &ring, Strip &strip) {
    float sums[Strip::SUMS];
    for (int k_first = t.k_first; k_first < t.k_end; k_first += DEPTH, ring.advance()) {
        uint32_t stage = ring.stage();
        Fragment a[SLICES];
        ring.await_full();
        for (int s = 0; s < SLICES; s++)
            a[s] = fragment_of(stage, s);
        for (Fragment &f : a)
            pin(f);
        begin_products(sums);
        for (int s = 0; s < SLICES; s++) {
            wgmma(sums, a[s].low, descriptor_of(stage + B_HIGH, s), s > 0);
            wgmma(sums, a[s].high, descriptor_of(stage + B_LOW, s), true);
        }
        for (int s = 0; s < SLICES; s++)
            wgmma(sums, a[s].high, descriptor_of(stage + B_HIGH, s), true);
        commit_products();
        await_products(sums);
        ring.empty().arrive();
        for (int i = 0; i < Strip::SUMS; i++)
            strip.sums[i] += sums[i];
    }
}

// A warp's shared memory for half of its strip.
struct Tray {
    float rows[8][TILE];
};

// As they lie in the registers, the sums make runs of 32 bytes. Where those straddle the memory's sectors,
// a tile takes 6 us longer to store, on an H100. So the warp passes them through its tray, and stores whole
// lines.
__device__ inline void store_strip(const Strip &strip, float *corner, int pitch, Tray &tray) {
    if (pitch % 8 == 0 && reinterpret_cast<uintptr_t>(corner) % 32 == 0)
        return strip.store(corner, pitch);
    int lane = threadIdx.x % 32;
    auto on_tray = [&](int row, int column) {
        return &tray.rows[row][column ^ row % 4 * 8];
    }; // in all the banks
#pragma unroll
    for (int half = 0; half < 2; half++) {
        for (int i = 2 * half; i < Strip::SUMS; i += 4)
            *reinterpret_cast<float2 *>(on_tray(lane / 4, i / 4 * 8 + lane % 4 * 2)) = {strip.sums[i],
                                                                                        strip.sums[i + 1]};
        __syncwarp();
#pragma unroll 4
        for (int row = 0; row < 8; row++) {
            float *to = corner + (threadIdx.x / 32 * 16 + 8 * half + row) * pitch;
            int first = lane - in_elements(to) % 32;
#pragma unroll
            for (int line = 0; line <= TILE / 32; line++)
                if (unsigned column = first + 32 * line; column < TILE)
                    to[column] = *on_tray(row, column);
        }
        __syncwarp();
    }
}
