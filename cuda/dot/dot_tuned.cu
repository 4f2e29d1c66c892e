// The tuned dot product.
//
// From dot_prefetch.cu:
//   - A thread loads 16 bytes at a time, and nothing is prefetched. Every resident thread has its loads in
//     flight at once, which already fills the memory.
//   - In f32, each block's atomic add would round the result. So the blocks add to an f64 total, and the last
//     to finish rounds it once.
// On an H100 that accuracy costs 2% at 2^24. Rounding in a second launch cost as much, and so did collecting
// the blocks' sums without atomics. Streaming cache hints and blocks that loop were no faster.
//
// Blocks add their sums in whatever order they finish, so a float result may differ in its last digits from
// call to call.
#include "chunk.cuh"
#include "grid.cuh"
#include "sum.cuh"
#include <isalab/dot.h>

template <typename T>
constexpr bool IS_F32 = std::is_same_v<T, float>;

// In f32 a block waits for its atomics before it ends, and twice the bytes a thread hide that wait.
template <typename T, int COUNT>
using Loaded = Share<T, COUNT, IS_F32<T> ? 32 : 16>;

// All zeros between calls, so that f32 needs no memset.
struct Tally {
    double total;
    unsigned finished_blocks;
};

static __device__ void add_to_tally(float sum, Tally *tally, float *result) {
    sum = block_sum(sum);
    if (threadIdx.x != 0)
        return;
    atomicAdd(&tally->total, double{sum});
    __threadfence(); // the sum is in the total before the block is counted
    if (atomicInc(&tally->finished_blocks, gridDim.x - 1) == gridDim.x - 1) { // the last wraps the count to 0
        auto bits = atomicExch(reinterpret_cast<unsigned long long *>(&tally->total), 0);
        *result = static_cast<float>(__longlong_as_double(static_cast<long long>(bits)));
    }
}

template <typename T, int COUNT>
static __global__ void dot_tuned(Layout layout, const T *__restrict__ a, const T *__restrict__ b, T *result,
                                 Tally *tally) {
    Loaded<T, COUNT> x(a + layout.head, layout.chunks), y(b + layout.head, layout.chunks);
    Number<T> sum = 0;
#pragma unroll
    for (int r = 0; r < x.ROWS; r++)
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            sum += Number<T>(x.row[r].element[k]) * Number<T>(y.row[r].element[k]);
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        sum += Number<T>(a[i]) * Number<T>(b[i]);
    if constexpr (IS_F32<T>)
        add_to_tally(sum, tally, result);
    else
        add_to_result(sum, result);
}

template <typename T, int COUNT>
static int launch(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(a, n);
    unsigned blocks = blocks_for(layout.chunks, size_t{Loaded<T, COUNT>::ROWS} * gpu->block);
    if (!IS_F32<T>)
        cudaMemsetAsync(result, 0, sizeof *result, gpu->stream);
    dot_tuned<T, COUNT>
        <<<blocks, gpu->block, 0, gpu->stream>>>(layout, a, b, result, static_cast<Tally *>(gpu->scratch));
    return cudaGetLastError();
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    return align_together(a, b) ? launch<T, WIDEST<T>>(n, a, b, result, gpu)
                                : launch<T, 1>(n, a, b, result, gpu);
}

static size_t one_tally(size_t) {
    return sizeof(Tally);
}

static int clear_tally(size_t, const float *, const float *, float *, const isalab_gpu *gpu) {
    return cudaMemsetAsync(gpu->scratch, 0, sizeof(Tally), gpu->stream);
}

#define OPTIONS                                                                                              \
    .role = "tuned", .about = "16-byte loads, and one atomic add a block; f32 is totalled in f64.",          \
    .rung = 40, .block = 512
VARIANT(dot, i32, cuda_tuned, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_tuned, "", dot<float>, OPTIONS, .scratch = one_tally, .prepare = clear_tally);
VARIANT(dot, f64, cuda_tuned, "", dot<double>, OPTIONS);
