// The tuned pack. From submatrix_blocked.cu:
//
//   - There are no rectangles. A warp writes a whole column of a small matrix, through its index vector. So
//     every lane has work however short the cuts are, and stores fill whole cache lines.
//   - A block's columns are neighbours in submatrix_columns.cuh's order, and so come from one or two columns
//     of P. Those stay in its L1 cache, and L2 is left to the stores.
#include "grid.cuh"
#include "streaming.cuh"
#include "submatrix_columns.cuh"
#include <isalab/pack.h>

// Both are from estimates, and neither has been tuned on a card. 16 bytes a lane fill an H100's memory; here
// an index must arrive before its element is asked for, so a lane has twice that.
constexpr int IN_FLIGHT = 4;
constexpr unsigned COLUMNS_A_WARP = 4; // more would use L1 better, and end the grid less evenly

static __device__ void pack_column(const double *big, double *small, const unsigned *g, int size) {
    int past_a_line = static_cast<int>(reinterpret_cast<uintptr_t>(small) % 128 / sizeof *small);
#pragma unroll 1
    for (int first = static_cast<int>(threadIdx.x % 32) - past_a_line; first < size;
         first += 32 * IN_FLIGHT) {
        unsigned rows[IN_FLIGHT];
        double values[IN_FLIGHT];
        // __ldcg leaves L1 to P. Lanes outside the column repeat its nearest end, and so need no branch.
#pragma unroll
        for (int k = 0; k < IN_FLIGHT; k++)
            rows[k] = __ldcg(g + min(max(first + 32 * k, 0), size - 1));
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
    unsigned warps = blockDim.x / 32, first = blockIdx.x * warps * COLUMNS_A_WARP;
    unsigned end = min(first + warps * COLUMNS_A_WARP, static_cast<unsigned>(tasks.index_count));
    for (unsigned number = first + threadIdx.x / 32; number < end; number += warps) {
        Column column = list.column[number];
        const isalab_task &task = tasks.task[column.task];
        pack_column(P + column.big * tasks.order, S + column.first_element, list.indices + task.first_index,
                    static_cast<int>(task.size));
    }
}

static int prepare(size_t n, const double *, double *, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    if (n > 0)
        sort_columns(*tasks, laid_out<ColumnList>(tasks, gpu), gpu->stream);
    return cudaGetLastError();
}

static int pack(size_t, const double *P, double *S, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    unsigned blocks = blocks_for(tasks->index_count, size_t{COLUMNS_A_WARP} * (gpu->block / 32));
    pack_columns<<<blocks, gpu->block, 0, gpu->stream>>>(P, S, *tasks, laid_out<ColumnList>(tasks, gpu));
    return cudaGetLastError();
}

VARIANT(pack, f64, cuda_tuned, "", pack, .role = "tuned",
        .about = "A warp for each column of S, through an index vector, in the order of P's columns.",
        .rung = 60, .block = 512, .prepare = prepare, .task_scratch = bytes_of<ColumnList>);
