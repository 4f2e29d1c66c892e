// Shared by the scan kernels: running sums across the 32 threads of a warp, through register shuffles.
#pragma once

#include "sum.cuh"

constexpr int WARP = 32;
constexpr unsigned WHOLE_WARP = ~0u;

inline __device__ int lane() {
    return static_cast<int>(threadIdx.x) % WARP;
}

template <typename To, typename From>
__device__ To same_bits(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

template <typename T>
struct WarpScan {
    T before; // the sum of the values of the lanes before this one
    T total;

    // Each lane comes to hold the sum of 2 lanes, then of 4, 8, 16 and 32. Every lane must call this.
    __device__ explicit WarpScan(T value) {
#pragma unroll
        for (int distance = 1; distance < WARP; distance *= 2) {
            T earlier = __shfl_up_sync(WHOLE_WARP, value, distance);
            if (lane() >= distance)
                value += earlier;
        }
        total = __shfl_sync(WHOLE_WARP, value, WARP - 1);
        value = __shfl_up_sync(WHOLE_WARP, value, 1); // taking one's own value off instead would round
        before = lane() ? value : 0;
    }
};

// Turns an element into its running sum, and brings that sum up to date.
template <typename T>
__device__ void accumulate(T &element, T &sum, bool exclusive) {
    T before = sum;
    sum += element;
    element = exclusive ? before : sum;
}
