// 16 bytes of the stencil's y, from a window of x in registers.
#pragma once

#include "chunk.cuh"

constexpr int POINTS = 7;

template <typename T>
__device__ T sum_of_points(const T *x) {
    return x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6];
}

// Fills the window in loads of COUNT elements. The last is narrower if it would read past the window.
template <int COUNT, int LENGTH, typename T>
__device__ void load_window(T *window, const T *x) {
    if constexpr (LENGTH >= COUNT) {
        Chunk<T, COUNT> chunk = *reinterpret_cast<const Chunk<T, COUNT> *>(x);
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            window[k] = chunk.element[k];
        load_window<COUNT, LENGTH - COUNT>(window + COUNT, x + COUNT);
    } else if constexpr (LENGTH > 0)
        load_window<COUNT / 2, LENGTH>(window, x);
}

// x must be aligned for loads of COUNT elements.
template <int COUNT, typename T>
__device__ Chunk<T, WIDEST<T>> sums_of_points(const T *x) {
    constexpr int LENGTH = WIDEST<T> + POINTS - 1;
    T window[LENGTH];
    load_window<COUNT, LENGTH>(window, x);
    Chunk<T, WIDEST<T>> sums;
#pragma unroll
    for (int k = 0; k < WIDEST<T>; k++)
        sums.element[k] = sum_of_points(window + k);
    return sums;
}
