// How a block's loaders hand stages of shared memory to its multipliers, and get them back.
#pragma once

#include "hopper.cuh"

// The swizzle needs the stages to begin at a multiple of 1024 bytes.
constexpr int STAGES = 4, RING_BYTES = STAGES * STAGE_BYTES + 1024;

// Each thread has a copy, and goes round at its own pace. A stage has two barriers: `full` opens when it has
// been loaded, and `empty` when it has been read.
struct Ring {
    uint32_t stages, barriers;
    int at = 0, lap = 0;

    __device__ uint32_t stage() const {
        return stages + at * STAGE_BYTES;
    }
    __device__ Barrier full() const {
        return {barriers + 16 * at};
    }
    __device__ Barrier empty() const {
        return {barriers + 16 * at + 8};
    }
    __device__ void await_full() const {
        full().wait(lap);
    }
    // On the first lap, this does not wait.
    __device__ void await_empty() const {
        empty().wait(lap ^ 1);
    }
    __device__ void advance() {
        if (++at == STAGES) {
            at = 0;
            lap ^= 1;
        }
    }
};

// In the block's dynamic shared memory. Every thread must call this.
__device__ inline Ring new_ring(int arrivals_to_fill, int arrivals_to_empty) {
    extern __shared__ __align__(16) float room[];
    __shared__ uint64_t barriers[2 * STAGES];
    Ring ring{(shared_address(room) + 1023) / 1024 * 1024, shared_address(barriers)};
    if (threadIdx.x == 0) {
        for (Ring each = ring; each.lap == 0; each.advance()) {
            each.full().expect(arrivals_to_fill);
            each.empty().expect(arrivals_to_empty);
        }
        publish_stores();
    }
    __syncthreads(); // the barriers are set before any is used
    return ring;
}
