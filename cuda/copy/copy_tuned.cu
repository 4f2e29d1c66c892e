// The tuned copy.
//
// From copy_prefetch.cu: a thread's 16 bytes are one load and one store, and nothing is prefetched. Every
// resident thread has its load in flight at once, which already fills the memory. On an H100, more bytes a
// thread and streaming cache hints were both slower.
#include "chunk.cuh"
#include "grid.cuh"
#include <isalab/copy.h>

template <typename T, int COUNT>
static __global__ void copy_tuned(Layout layout, const T *__restrict__ src, T *__restrict__ dst) {
    Share<T, COUNT>(src + layout.head, layout.chunks).store(dst + layout.head, layout.chunks);
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        dst[i] = src[i];
}

template <typename T, int COUNT>
static int launch(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(dst, n);
    unsigned blocks = blocks_for(layout.chunks, size_t{Share<T, COUNT>::ROWS} * gpu->block);
    copy_tuned<T, COUNT><<<blocks, gpu->block, 0, gpu->stream>>>(layout, src, dst);
    return cudaGetLastError();
}

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    return align_together(src, dst) ? launch<T, WIDEST<T>>(n, src, dst, gpu) : launch<T, 1>(n, src, dst, gpu);
}

#define OPTIONS .role = "tuned", .about = "One 16-byte chunk a thread.", .rung = 40, .block = 1024
VARIANT(copy, i32, cuda_tuned, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_tuned, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_tuned, "", copy<double>, OPTIONS);
