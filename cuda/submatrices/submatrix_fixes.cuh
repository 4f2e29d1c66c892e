// submatrix_serial.cu with any of the report's optimisations switched on, so that each can be measured alone.
#pragma once

#include "submatrix_move.cuh"
#include "submatrix_split.cuh"
#include <type_traits>

// Teams of 16 lanes take a rectangle each: 8 by 8 of them at once, in a block of 1,024. This is what needs a
// cut's third number, its start in the small matrix.
constexpr unsigned CONCURRENT = 1;
// A thread loads from four columns before it stores any.
constexpr unsigned UNROLLED = 2;
// See submatrix_move.cuh.
constexpr unsigned STREAMING = 4;
// A launch for each pair of blocks of the big matrix; see submatrix_split.cuh.
constexpr unsigned SPLIT = 8;
// Not the report's: with SPLIT, the pairs are the y and z of one grid, which a GPU works through in about
// that order.
constexpr unsigned ONE_LAUNCH = 16;

// One thread's row of a rectangle: `count` elements from `at` on, so far apart in each matrix.
template <unsigned FIXES, typename Move>
__device__ void move_row(Move at, unsigned big_step, unsigned small_step, unsigned count) {
    constexpr bool STREAMS = FIXES & STREAMING;
    constexpr unsigned UNROLL = 4;
#pragma unroll 1
    for (; (FIXES & UNROLLED) && count >= UNROLL; count -= UNROLL) {
        double values[UNROLL];
#pragma unroll
        for (unsigned k = 0; k < UNROLL; k++)
            values[k] = at.plus(k * big_step, k * small_step).template load<STREAMS>();
#pragma unroll
        for (unsigned k = 0; k < UNROLL; k++, at = at.plus(big_step, small_step))
            at.template store<STREAMS>(values[k]);
    }
#pragma unroll 1
    for (; count > 0; count--, at = at.plus(big_step, small_step))
        at.template store<STREAMS>(at.template load<STREAMS>());
}

// Blocks on a multiprocessor. On an H100, the full fix of pack is 20% faster on taxol with one than with two,
// 5% faster on ubiquitin, and 24% slower on small. inc is faster with two on all three.
template <unsigned FIXES, typename Move>
constexpr int RESIDENT = std::is_same_v<Move, Pack> && (FIXES & CONCURRENT) && (FIXES & UNROLLED)
                             ? 1
                             : RESIDENT_BLOCKS;

// threadIdx.x goes down a rectangle. With CONCURRENT, y and z choose one; without, y goes across.
template <unsigned FIXES, typename Move>
__global__ void __launch_bounds__(1024, (RESIDENT<FIXES, Move>))
    move_rectangles(Move arrays, isalab_tasks tasks, SplitCuts split, unsigned row_block,
                    unsigned column_block) {
    constexpr bool TEAMS = FIXES & CONCURRENT;
    isalab_task task = tasks.task[blockIdx.x];
    CutRange rows = {tasks.cut + task.first_cut, task.cuts}, columns = rows;
    if (FIXES & SPLIT) {
        rows = split.in_block(blockIdx.x, task, row_block + blockIdx.y);
        columns = split.in_block(blockIdx.x, task, column_block + blockIdx.z);
    }
    unsigned order = tasks.order, j = TEAMS ? 0 : threadIdx.y, j_step = TEAMS ? 1 : blockDim.y;
    for (unsigned a = threadIdx.z; a < columns.count; a += blockDim.z) {
        isalab_cut across = columns.cut[a];
        unsigned count = (across.length + j_step - 1 - j) / j_step;
        Move column = arrays.plus(size_t{across.big + j} * order,
                                  task.first_element + size_t{across.small + j} * task.size);
        for (unsigned d = TEAMS ? threadIdx.y : 0; d < rows.count; d += TEAMS ? blockDim.y : 1) {
            isalab_cut down = rows.cut[d];
#pragma unroll 1
            for (unsigned i = threadIdx.x; i < down.length; i += blockDim.x)
                move_row<FIXES>(column.plus(down.big + i, down.small + i), j_step * order, j_step * task.size,
                                count);
        }
    }
}

template <typename Move, unsigned FIXES>
int launch_with(size_t n, const double *from, double *to, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    unsigned teams = gpu->block / 16, teams_down = teams % 8 == 0 ? 8 : 2;
    dim3 threads = FIXES & CONCURRENT ? dim3(16, teams_down, teams / teams_down) : dim3(32, gpu->block / 32);
    SplitCuts split = FIXES & SPLIT ? laid_out<SplitCuts>(tasks, gpu) : SplitCuts{};
    unsigned blocks = FIXES & SPLIT ? split.blocks : 1, at_once = FIXES & ONE_LAUNCH ? blocks : 1;
    dim3 grid(tasks->count, at_once, at_once);
    for (unsigned column = 0; column < blocks && n > 0; column += at_once)
        for (unsigned row = 0; row < blocks; row += at_once)
            move_rectangles<FIXES>
                <<<grid, threads, 0, gpu->stream>>>(Move{from, to}, *tasks, split, row, column);
    return cudaGetLastError();
}

// Registers a variant of both workloads.
#define WITH_FIXES(name, FIXES, ...)                                                                         \
    VARIANT(pack, f64, name, "", (launch_with<Pack, FIXES>), __VA_ARGS__);                                   \
    VARIANT(inc, f64, name, "", (launch_with<Inc, FIXES>), __VA_ARGS__)
