// The tuned dot product.
//
// From dot_prefetch.cu:
//   - Each thread issues several 16-byte loads before it uses any, which keeps memory as busy as a prefetch
//     does, in a quarter of the instructions.
//   - One launch, with no memset before it. Blocks add their sums to a total in scratch memory and take a
//     ticket. The holder of the last ticket writes the result, and leaves the scratch zeroed for the next
//     call.
//   - f32 sums become f64 after each tile, so the result is nearly always the correctly rounded one.
#include "chunk.cuh"
#include "grid.cuh"
#include "sum.cuh"
#include <isalab/dot.h>

constexpr int ROWS = 4;  // chunks of each array that a thread has in flight
constexpr int WAVES = 4; // blocks launched for each that fits on the card

template <typename T>
using Total = std::conditional_t<std::is_integral_v<T>, unsigned, double>;

template <typename T>
struct Scratch {
    Total<T> total;
    unsigned tickets;
};

// This thread's share of the tile whose first chunk for this thread is i.
template <typename T, int COUNT>
static __device__ Number<T> tile_dot(const Chunk<T, COUNT> *a, const Chunk<T, COUNT> *b, size_t i,
                                     size_t chunks) {
    Chunk<T, COUNT> x[ROWS] = {}, y[ROWS] = {};
#pragma unroll
    for (int row = 0; row < ROWS; row++, i += blockDim.x)
        if (i < chunks) {
            x[row] = a[i];
            y[row] = b[i];
        }
    Number<T> sum = 0;
#pragma unroll
    for (int row = 0; row < ROWS; row++)
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            sum += Number<T>(x[row].element[k]) * Number<T>(y[row].element[k]);
    return sum;
}

template <typename T>
static __device__ void hand_in(Total<T> sum, Scratch<T> *scratch, T *result) {
    atomicAdd(&scratch->total, sum);
    __threadfence();
    if (atomicInc(&scratch->tickets, gridDim.x - 1) == gridDim.x - 1) { // the last ticket wraps to 0
        __threadfence();
        *result = static_cast<T>(*static_cast<volatile Total<T> *>(&scratch->total));
        scratch->total = 0;
    }
}

template <typename T, int COUNT>
static __global__ void __launch_bounds__(1024)
    dot_tuned(Layout layout, const T *__restrict__ a, const T *__restrict__ b, T *result,
              Scratch<T> *scratch) {
    auto *a_chunks = reinterpret_cast<const Chunk<T, COUNT> *>(a + layout.head);
    auto *b_chunks = reinterpret_cast<const Chunk<T, COUNT> *>(b + layout.head);
    const size_t tile = size_t{ROWS} * blockDim.x;

    Total<T> sum = 0;
    for (size_t i = tile * blockIdx.x + threadIdx.x; i < layout.chunks; i += tile * gridDim.x)
        sum += tile_dot(a_chunks, b_chunks, i, layout.chunks);
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        sum += Total<T>(a[i]) * Total<T>(b[i]);

    sum = block_sum(sum);
    if (threadIdx.x == 0)
        hand_in(sum, scratch, result);
}

template <typename T, int COUNT>
static int launch(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(a, n);
    unsigned blocks = std::min(WAVES * resident_blocks(gpu), blocks_for(layout.chunks, ROWS * gpu->block));
    auto *scratch = static_cast<Scratch<T> *>(gpu->scratch);
    dot_tuned<T, COUNT><<<blocks, gpu->block, 0, gpu->stream>>>(layout, a, b, result, scratch);
    return cudaGetLastError();
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    return align_together(a, b) ? launch<T, WIDEST<T>>(n, a, b, result, gpu)
                                : launch<T, 1>(n, a, b, result, gpu);
}

static size_t scratch_bytes(size_t) {
    return sizeof(Scratch<double>);
}

template <typename T>
static int zero_scratch(size_t, const T *, const T *, T *, const isalab_gpu *gpu) {
    return cudaMemsetAsync(gpu->scratch, 0, sizeof(Scratch<T>), gpu->stream);
}

#define OPTIONS                                                                                              \
    .role = "tuned",                                                                                         \
    .about = "One launch of 16-byte loads, eight in flight a thread; f32 is totalled in f64.", .rung = 40,   \
    .block = 512, .scratch = scratch_bytes, .prepare = zero_scratch
VARIANT(dot, i32, cuda_tuned, "", dot<int32_t>, OPTIONS);
VARIANT(dot, f32, cuda_tuned, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cuda_tuned, "", dot<double>, OPTIONS);
