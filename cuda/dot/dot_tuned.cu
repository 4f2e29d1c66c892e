// The tuned dot product.
//
// From dot_prefetch.cu:
//   - A thread's 16 bytes of each array are one load, and nothing is prefetched. Every resident thread has
//     its loads in flight at once, which already fills the memory.
//   - Long f32 sums are totalled in f64.
// On an H100 none of these was faster: more bytes a thread, streaming cache hints, blocks that loop, or
// replacing the memset by a last block that collects the others' sums.
//
// Blocks add their sums in whatever order they finish, so a float result may differ in its last digits from
// call to call.
#include "chunk.cuh"
#include "grid.cuh"
#include "sum.cuh"
#include <isalab/dot.h>

// Each block's add rounds an f32 total once, and this many roundings come to a few parts in a million. With
// more blocks the total is f64. That takes a second launch, which by then is under 3% of the time.
constexpr unsigned MOST_F32_ADDS = 1 << 14;

template <typename T, int COUNT, typename Total>
static __global__ void dot_tuned(Layout layout, const T *__restrict__ a, const T *__restrict__ b,
                                 Total *total) {
    Share<T, COUNT> x(a + layout.head, layout.chunks), y(b + layout.head, layout.chunks);
    Number<T> sum = 0;
#pragma unroll
    for (int r = 0; r < x.ROWS; r++)
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            sum += Number<T>(x.row[r].element[k]) * Number<T>(y.row[r].element[k]);
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        sum += Number<T>(a[i]) * Number<T>(b[i]);
    add_to_result(sum, total);
}

static __global__ void round_total(const double *total, float *result) {
    *result = static_cast<float>(*total);
}

template <typename T, int COUNT>
static int launch(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(a, n);
    unsigned blocks = blocks_for(layout.chunks, size_t{Share<T, COUNT>::ROWS} * gpu->block);
    auto sum_into = [&](auto *total) {
        cudaMemsetAsync(total, 0, sizeof *total, gpu->stream);
        dot_tuned<T, COUNT><<<blocks, gpu->block, 0, gpu->stream>>>(layout, a, b, total);
    };
    if constexpr (std::is_same_v<T, float>)
        if (blocks > MOST_F32_ADDS) {
            auto *total = static_cast<double *>(gpu->scratch);
            sum_into(total);
            round_total<<<1, 1, 0, gpu->stream>>>(total, result);
            return cudaGetLastError();
        }
    sum_into(result);
    return cudaGetLastError();
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    return align_together(a, b) ? launch<T, WIDEST<T>>(n, a, b, result, gpu)
                                : launch<T, 1>(n, a, b, result, gpu);
}

static size_t one_double(size_t) {
    return sizeof(double);
}

#define OPTIONS                                                                                              \
    .role = "tuned", .about = "One 16-byte chunk of each array a thread, and one atomic add a block.",       \
    .rung = 40, .block = 512
VARIANT(dot, i32, cuda_tuned, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_tuned, "", dot<float>, OPTIONS, .scratch = one_double);
VARIANT(dot, f64, cuda_tuned, "", dot<double>, OPTIONS);
