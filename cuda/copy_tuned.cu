// The tuned copy.
//
// From copy_naive.cu, not from the loops: each thread moves one 16-byte chunk instead of one element, which
// is enough bytes in flight to fill the memory. Blocks start in order, so the whole card works on one narrow
// window of each array, and that suits DRAM better than a grid-stride loop whose blocks drift apart. On an
// H100, more chunks a thread and streaming cache hints were both slower.
#include "chunk.cuh"
#include "grid.cuh"
#include <isalab/copy.h>

template <typename T, int COUNT>
static __global__ void copy_tuned(Layout layout, const T *__restrict__ src, T *__restrict__ dst) {
    auto *from = reinterpret_cast<const Chunk<T, COUNT> *>(src + layout.head);
    auto *to = reinterpret_cast<Chunk<T, COUNT> *>(dst + layout.head);
    size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (thread < layout.chunks)
        to[thread] = from[thread];
    if (size_t i = layout.end_element(thread); i < layout.n)
        dst[i] = src[i];
}

template <typename T, int COUNT>
static int launch(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(dst, n);
    copy_tuned<T, COUNT>
        <<<blocks_for(layout.chunks, gpu->block), gpu->block, 0, gpu->stream>>>(layout, src, dst);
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
