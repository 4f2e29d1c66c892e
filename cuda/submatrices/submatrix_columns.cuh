// Shared by the tuned pack and inc: the columns of all the small matrices, sorted by their column in the big
// one. Work in that order finishes with each big column before it goes on. So the big matrix moves to or from
// memory once, whatever its order and the cache's size, and there is no side to choose.
//
// It is a counting sort: count, scan, and place.
#pragma once

#include "scratch.cuh"
#include "submatrix_indices.cuh"

struct alignas(16) Column {
    size_t first_element; // in S
    unsigned task, big;   // whose it is, and which column of the big matrix
};

struct ColumnList {
    Column *column; // tasks.index_count of them
    unsigned *indices;
    unsigned *next; // for each big column: first a count, and then where its next entry goes

    ColumnList(Scratch &scratch, const isalab_tasks &tasks)
        : column(scratch.take<Column>(tasks.index_count)), indices(scratch.take<unsigned>(tasks.index_count)),
          next(scratch.take<unsigned>(tasks.order)) {}
};

// A block a task. The first pass only counts.
static __global__ void place_columns(isalab_tasks tasks, ColumnList list, bool only_count) {
    isalab_task task = tasks.task[blockIdx.x];
    for (size_t j = threadIdx.x; j < task.size; j += blockDim.x) {
        unsigned big = list.indices[task.first_index + j], place = atomicAdd(list.next + big, 1);
        if (!only_count)
            list.column[place] = {task.first_element + j * task.size, blockIdx.x, big};
    }
}

constexpr unsigned SCAN_THREADS = 512;

// One block, in which each thread has a run of the counts. They are few.
static __global__ void scan_counts(unsigned *counts, unsigned n) {
    __shared__ unsigned totals[SCAN_THREADS];
    unsigned each = (n + SCAN_THREADS - 1) / SCAN_THREADS, first = threadIdx.x * each,
             end = min(n, first + each);
    unsigned sum = 0;
    for (unsigned i = first; i < end; i++)
        sum += counts[i];
    totals[threadIdx.x] = sum;
    __syncthreads();
    sum = 0;
    for (unsigned earlier = 0; earlier < threadIdx.x; earlier++)
        sum += totals[earlier];
    for (unsigned i = first; i < end; i++) {
        unsigned count = counts[i];
        counts[i] = sum;
        sum += count;
    }
}

// There must be a task.
static void sort_columns(const isalab_tasks &tasks, const ColumnList &list, cudaStream_t stream) {
    cudaMemsetAsync(list.next, 0, tasks.order * sizeof *list.next, stream);
    expand_cuts<<<tasks.count, THREADS_A_TASK, 0, stream>>>(tasks, list.indices);
    place_columns<<<tasks.count, THREADS_A_TASK, 0, stream>>>(tasks, list, true);
    scan_counts<<<1, SCAN_THREADS, 0, stream>>>(list.next, tasks.order);
    place_columns<<<tasks.count, THREADS_A_TASK, 0, stream>>>(tasks, list, false);
}
