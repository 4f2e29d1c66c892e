// The report's L2 blocking: the big matrix is cut into square blocks, and cuts are split at their edges.
#pragma once

#include "grid.cuh"
#include "scratch.cuh"
#include <cmath>
#include <isalab/tasks.h>

// The report's rule: a block fills three quarters of L2, but there are at most about ten a side.
inline size_t side_by_l2(size_t order, size_t l2_bytes) {
    auto fits = static_cast<size_t>(std::sqrt(0.75 * static_cast<double>(l2_bytes) / sizeof(double)));
    return std::min(order, std::max(fits, order / 10));
}

struct CutRange {
    const isalab_cut *cut;
    unsigned count;
};

// A task gains at most one cut at each edge between blocks, so each has room for that many more.
struct SplitCuts {
    unsigned side, blocks;
    unsigned *first; // for each task: the number of its first cut in each block, and then their count
    isalab_cut *cut;

    SplitCuts() = default;
    SplitCuts(Scratch &scratch, const isalab_tasks &tasks)
        : side(static_cast<unsigned>(scratch.gpu->side)), blocks(blocks_for(tasks.order, side)),
          first(scratch.take<unsigned>(tasks.count * (blocks + 1))),
          cut(scratch.take<isalab_cut>(tasks.cut_count + tasks.count * (blocks - 1))) {}

    __device__ unsigned *firsts_of(size_t t) const {
        return first + t * (blocks + 1);
    }
    __device__ isalab_cut *cuts_of(size_t t, const isalab_task &task) const {
        return cut + task.first_cut + t * (blocks - 1);
    }
    __device__ CutRange in_block(size_t t, const isalab_task &task, unsigned block) const {
        const unsigned *firsts = firsts_of(t);
        return {cuts_of(t, task) + firsts[block], firsts[block + 1] - firsts[block]};
    }
};

// A thread a task.
static __global__ void split_cuts(isalab_tasks tasks, SplitCuts split) {
    size_t t = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (t >= tasks.count)
        return;
    isalab_task task = tasks.task[t];
    isalab_cut *out = split.cuts_of(t, task);
    unsigned *firsts = split.firsts_of(t), count = 0, block = 0;
    for (unsigned k = 0; k < task.cuts; k++)
        for (isalab_cut rest = tasks.cut[task.first_cut + k]; rest.length > 0;) {
            for (; block <= rest.big / split.side; block++)
                firsts[block] = count;
            unsigned length = min(rest.length, block * split.side - rest.big);
            out[count++] = {rest.big, length, rest.small};
            rest = {rest.big + length, rest.length - length, rest.small + length};
        }
    for (; block <= split.blocks; block++)
        firsts[block] = count;
}

static int prepare_split(size_t, const double *, double *, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    constexpr unsigned THREADS = 32;
    split_cuts<<<blocks_for(tasks->count, THREADS), THREADS, 0, gpu->stream>>>(
        *tasks, laid_out<SplitCuts>(tasks, gpu));
    return cudaGetLastError();
}

#define SPLIT_OPTIONS .prepare = prepare_split, .side = side_by_l2, .task_scratch = bytes_of<SplitCuts>
