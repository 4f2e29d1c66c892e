// The tuned pack. From submatrix_blocked.cu:
//
//   - There are no rectangles. A warp writes a whole column of a small matrix, through its index vector. So
//     every lane has work however short the cuts are, and stores fill whole cache lines.
//   - A block's columns are neighbours in submatrix_columns.cuh's order, and so come from one or two columns
//     of P. In the order of S instead, ubiquitin's P does not stay in the cache, and the rate falls by 60%.
#include "grid.cuh"
#include "streaming.cuh"
#include "submatrix_columns.cuh"
#include <isalab/pack.h>

// Both are the best of those tried on an H100. So is one column a warp: with four, it was 7% slower.
constexpr int IN_FLIGHT = 4;         // loads a lane, of 2, 4 and 6
constexpr uintptr_t ALIGNMENT = 256; // of a warp's store, of 32, 128 and 256 bytes

static __device__ void pack_column(const double *big, double *small, const unsigned *g, int size) {
    int past_a_boundary = static_cast<int>(reinterpret_cast<uintptr_t>(small) % ALIGNMENT / sizeof *small);
#pragma unroll 1
    for (int first = static_cast<int>(threadIdx.x % 32) - past_a_boundary; first < size;
         first += 32 * IN_FLIGHT) {
        unsigned rows[IN_FLIGHT];
        double values[IN_FLIGHT];
        // Lanes outside the column repeat its nearest end, and so need no branch.
#pragma unroll
        for (int k = 0; k < IN_FLIGHT; k++)
            rows[k] = __ldg(g + min(max(first + 32 * k, 0), size - 1));
#pragma unroll
        for (int k = 0; k < IN_FLIGHT; k++)
            values[k] = __ldg(big + rows[k]);
#pragma unroll
        for (int k = 0; k < IN_FLIGHT; k++)
            if (first + 32 * k >= 0 && first + 32 * k < size)
                store_streaming(&small[first + 32 * k], values[k]);
    }
}

static __global__ void __launch_bounds__(1024)
    pack_columns(const double *P, double *S, isalab_tasks tasks, ColumnList list) {
    size_t number = size_t{blockIdx.x} * (blockDim.x / 32) + threadIdx.x / 32;
    if (number >= tasks.index_count)
        return;
    Column column = list.column[number];
    const isalab_task &task = tasks.task[column.task];
    pack_column(P + column.big * tasks.order, S + column.first_element, list.indices + task.first_index,
                static_cast<int>(task.size));
}

static int prepare(size_t n, const double *, double *, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    if (n > 0)
        sort_columns(*tasks, laid_out<ColumnList>(tasks, gpu), gpu->stream);
    return cudaGetLastError();
}

static int pack(size_t, const double *P, double *S, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    unsigned blocks = blocks_for(tasks->index_count, gpu->block / 32);
    pack_columns<<<blocks, gpu->block, 0, gpu->stream>>>(P, S, *tasks, laid_out<ColumnList>(tasks, gpu));
    return cudaGetLastError();
}

VARIANT(pack, f64, cuda_tuned, "", pack, .role = "tuned",
        .about = "A warp for each column of S, through an index vector, in the order of P's columns.",
        .rung = 60, .block = 512, .prepare = prepare, .task_scratch = bytes_of<ColumnList>);
