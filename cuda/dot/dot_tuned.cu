// The tuned dot product.
//
// From dot_prefetch.cu:
//   - A thread's 16 bytes of each array are one load, and nothing is prefetched. Every resident thread has
//     its loads in flight at once, which already fills the memory.
//   - There are no atomic adds, each of which would round the result, and no memset before them. A block
//     leaves its sum in a slot. Now and then a block also collects the slots before it, in f64, and the last
//     one to do so has the result. So floats are accurate at any length, and repeatable to the bit.
// On an H100 none of these was faster: more bytes a thread, streaming cache hints, or blocks that loop. An
// f64 total by atomic adds was 2% slower at 2^24, whether a second launch rounded it or the last block to
// finish.
#include "chunk.cuh"
#include "grid.cuh"
#include "sum.cuh"
#include <isalab/dot.h>
#include <string.h>

template <typename T>
using Total = std::conditional_t<std::is_integral_v<T>, unsigned, double>;

// A sum's bits, or EMPTY, as every slot is between calls. One store is the whole message, so it needs no
// fence.
using Slot = volatile uint64_t;
constexpr uint64_t EMPTY = UINT64_MAX;

template <typename Sum>
static __device__ void leave(Slot *slot, Sum sum) {
    uint64_t bits = 0;
    memcpy(&bits, &sum, sizeof sum);
    *slot = bits == EMPTY ? bits - 1 : bits; // as a double, that is a NaN either way
}

// Blocks start in order, so an earlier one is running or done, and the wait ends.
template <typename Sum>
static __device__ Sum take(Slot *slot) {
    uint64_t bits = *slot;
    while (bits == EMPTY)
        bits = *slot;
    *slot = EMPTY;
    Sum sum;
    memcpy(&sum, &bits, sizeof sum);
    return sum;
}

template <typename T, int COUNT>
static __global__ void __launch_bounds__(1024, RESIDENT_BLOCKS)
    dot_tuned(Layout layout, const T *__restrict__ a, const T *__restrict__ b, Slot *slots, T *result) {
    Share<T, COUNT> x(a + layout.head, layout.chunks), y(b + layout.head, layout.chunks);

    // A collector takes a slot a thread. The furthest back is the previous collector's, with all before it.
    unsigned blocks_after = gridDim.x - 1 - blockIdx.x;
    bool collects = blocks_after % blockDim.x == 0;
    Total<T> earlier = 0;
    if (collects && threadIdx.x < blockIdx.x)
        earlier = take<Total<T>>(slots + (blockIdx.x - 1 - threadIdx.x));

    Number<T> sum = 0;
#pragma unroll
    for (int r = 0; r < x.ROWS; r++)
#pragma unroll
        for (int k = 0; k < COUNT; k++)
            sum += Number<T>(x.row[r].element[k]) * Number<T>(y.row[r].element[k]);
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        sum += Number<T>(a[i]) * Number<T>(b[i]);

    Total<T> total = collects ? block_sum(earlier + sum) : block_sum(sum);
    if (threadIdx.x == 0 && blocks_after == 0)
        *result = static_cast<T>(total);
    else if (threadIdx.x == 0)
        leave(slots + blockIdx.x, total);
}

template <typename T, int COUNT>
static int launch(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    Layout layout = lay_out<COUNT>(a, n);
    unsigned blocks = blocks_for(layout.chunks, size_t{Share<T, COUNT>::ROWS} * gpu->block);
    dot_tuned<T, COUNT>
        <<<blocks, gpu->block, 0, gpu->stream>>>(layout, a, b, static_cast<Slot *>(gpu->scratch), result);
    return cudaGetLastError();
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    return align_together(a, b) ? launch<T, WIDEST<T>>(n, a, b, result, gpu)
                                : launch<T, 1>(n, a, b, result, gpu);
}

// Enough for the smallest blocks, of one warp.
template <typename T>
static size_t slot_bytes(size_t n) {
    return blocks_for(n, 32 * WIDEST<T>) * sizeof(Slot);
}

template <typename T>
static int empty_the_slots(size_t, const T *, const T *, T *, const isalab_gpu *gpu) {
    return cudaMemsetAsync(gpu->scratch, 0xFF, gpu->scratch_bytes, gpu->stream);
}

#define OPTIONS                                                                                              \
    .role = "tuned", .about = "One 16-byte chunk of each array a thread, and an f64 total, in one launch.",  \
    .rung = 40, .block = 1024
VARIANT(dot, i32, cuda_tuned, "", dot<int32_t>, OPTIONS, .scratch = slot_bytes<int32_t>,
        .prepare = empty_the_slots);
VARIANT(dot, f32, cuda_tuned, "", dot<float>, OPTIONS, .scratch = slot_bytes<float>,
        .prepare = empty_the_slots);
VARIANT(dot, f64, cuda_tuned, "", dot<double>, OPTIONS, .scratch = slot_bytes<double>,
        .prepare = empty_the_slots);
