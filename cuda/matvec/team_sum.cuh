// For the tuned matvec: a sum over a team, which is a power of two of neighbouring threads, up to a whole
// block.
#pragma once

// Valid in the team's first thread. Every thread of the block calls it.
template <typename T>
__device__ T team_sum(T value, unsigned team) {
    __shared__ T warp_sums[32];
    auto fold = [&](unsigned threads) {
#pragma unroll
        for (unsigned apart = 1; apart < 32 && apart < threads; apart *= 2)
            value += __shfl_down_sync(~0U, value, apart);
    };
    fold(team);
    if (team <= 32)
        return value;
    unsigned warp = threadIdx.x / 32, member = threadIdx.x & (team - 1);
    if (member % 32 == 0)
        warp_sums[warp] = value;
    __syncthreads(); // every warp's sum is there before the team's first warp reads them
    if (member < 32) {
        value = member < team / 32 ? warp_sums[warp + member] : 0;
        fold(team / 32);
    }
    return value;
}
