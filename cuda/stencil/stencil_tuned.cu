// The tuned stencil.
//
// From stencil_cg.cu: there is no shared memory, no barrier and no loop. A thread computes 16 bytes of y from
// a window of x in its registers. Neighbouring threads' windows overlap, and the L1 cache serves the overlap.
#include "chunk.cuh"
#include "grid.cuh"
#include <isalab/stencil.h>

constexpr int POINTS = 7;

template <typename T>
static __device__ T sum_of_points(const T *x) {
    return x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6];
}

// Fills the window in loads of COUNT elements. The last is narrower if it would read past the window.
template <int COUNT, int LENGTH, typename T>
static __device__ void load_window(T *window, const T *x) {
    if constexpr (LENGTH >= COUNT) {
        Chunk<T, COUNT> chunk = *reinterpret_cast<const Chunk<T, COUNT> *>(x);
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            window[k] = chunk.element[k];
        load_window<COUNT, LENGTH - COUNT>(window + COUNT, x + COUNT);
    } else if constexpr (LENGTH > 0)
        load_window<COUNT / 2, LENGTH>(window, x);
}

template <typename T, int COUNT>
static __global__ void stencil_tuned(Layout layout, const T *__restrict__ x, T *__restrict__ y) {
    constexpr int RESULTS = WIDEST<T>, LENGTH = RESULTS + POINTS - 1;
    if (size_t chunk = size_t{blockIdx.x} * blockDim.x + threadIdx.x; chunk < layout.chunks) {
        size_t first = layout.head + chunk * RESULTS;
        T window[LENGTH];
        load_window<COUNT, LENGTH>(window, x + first);
        Chunk<T, RESULTS> sums;
#pragma unroll
        for (int k = 0; k < RESULTS; k++)
            sums.element[k] = sum_of_points(window + k);
        *reinterpret_cast<Chunk<T, RESULTS> *>(y + first) = sums;
    }
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        y[i] = sum_of_points(x + i);
}

template <typename T>
static int stencil(size_t n, const T *x, T *y, const isalab_gpu *gpu) {
    Layout layout = lay_out<WIDEST<T>>(y, n);
    auto *kernel = align_together(x, y) ? stencil_tuned<T, WIDEST<T>> : stencil_tuned<T, 1>;
    kernel<<<blocks_for(layout.chunks, gpu->block), gpu->block, 0, gpu->stream>>>(layout, x, y);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "tuned", .about = "16 bytes of y a thread, from overlapping wide loads.", .rung = 40, .block = 512
VARIANT(stencil, f32, cuda_tuned, "", stencil<float>, OPTIONS);
VARIANT(stencil, f64, cuda_tuned, "", stencil<double>, OPTIONS);
