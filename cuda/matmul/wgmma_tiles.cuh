// What cuda_wgmma's multipliers do: sum a tile from the ring's stages.
#pragma once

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
        multiply_stage(a, stage + B_HIGH, stage + B_LOW, sums);
        ring.empty().arrive();
        strip.add(sums);
    }
}
