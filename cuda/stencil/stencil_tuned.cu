// The tuned stencil.
//
// From stencil_cg.cu: there is no shared memory, no barrier and no loop. A thread computes 16 bytes of y from
// a window of x in its registers (stencil_window.cuh). Neighbouring threads' windows overlap, and the L1
// cache serves the overlap.
#include "grid.cuh"
#include "stencil_window.cuh"
#include <isalab/stencil.h>

template <typename T, int COUNT>
static __global__ void stencil_tuned(Layout layout, const T *__restrict__ x, T *__restrict__ y) {
    if (size_t chunk = size_t{blockIdx.x} * blockDim.x + threadIdx.x; chunk < layout.chunks) {
        size_t first = layout.head + chunk * WIDEST<T>;
        *reinterpret_cast<Chunk<T, WIDEST<T>> *>(y + first) = sums_of_points<COUNT>(x + first);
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
    .role = "tuned", .about = "16 bytes of y a thread, from overlapping wide loads.", .rung = 40,            \
    .block = 1024
VARIANT(stencil, f32, cuda_tuned, "", stencil<float>, OPTIONS);
VARIANT(stencil, f64, cuda_tuned, "", stencil<double>, OPTIONS);
