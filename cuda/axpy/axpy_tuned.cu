// The tuned axpy.
//
// From axpy_cg.cu: there is no loop, and a thread's 16 bytes of each array are one load or one store. Every
// resident thread has its loads in flight at once, which fills the memory.
#include "chunk.cuh"
#include "grid.cuh"
#include <isalab/axpy.h>

template <typename T, int COUNT>
static __global__ void axpy_tuned(Layout layout, T a, const T *__restrict__ x, const T *__restrict__ y,
                                  T *__restrict__ z) {
    Share<T, COUNT> xs(x + layout.head, layout.chunks), ys(y + layout.head, layout.chunks);
#pragma unroll
    for (int r = 0; r < xs.ROWS; r++)
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            ys.row[r].element[k] += a * xs.row[r].element[k];
    ys.store(z + layout.head, layout.chunks);
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        z[i] = a * x[i] + y[i];
}

template <typename T, int COUNT>
static int launch(size_t n, T a, const T *x, const T *y, T *z, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(z, n);
    unsigned blocks = blocks_for(layout.chunks, size_t{Share<T, COUNT>::ROWS} * gpu->block);
    axpy_tuned<T, COUNT><<<blocks, gpu->block, 0, gpu->stream>>>(layout, a, x, y, z);
    return cudaGetLastError();
}

template <typename T>
static int axpy(size_t n, T a, const T *x, const T *y, T *z, const isalab_gpu *gpu) {
    return align_together(x, z) && align_together(y, z) ? launch<T, WIDEST<T>>(n, a, x, y, z, gpu)
                                                        : launch<T, 1>(n, a, x, y, z, gpu);
}

#define OPTIONS                                                                                              \
    .role = "tuned", .about = "One 16-byte chunk of each array a thread.", .rung = 40, .block = 1024
VARIANT(axpy, f32, cuda_tuned, "", axpy<float>, OPTIONS);
VARIANT(axpy, f64, cuda_tuned, "", axpy<double>, OPTIONS);
