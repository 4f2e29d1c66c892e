// Shared by the tuned pack and inc and by their peer: cuts expanded to index vectors.
#pragma once

#include <isalab/tasks.h>

constexpr unsigned THREADS_A_TASK = 128;

// A block a task. Its vector g begins at indices[task.first_index].
static __global__ void expand_cuts(isalab_tasks tasks, unsigned *indices) {
    isalab_task task = tasks.task[blockIdx.x];
    for (unsigned c = threadIdx.x; c < task.cuts; c += blockDim.x) {
        isalab_cut cut = tasks.cut[task.first_cut + c];
        for (unsigned k = 0; k < cut.length; k++)
            indices[task.first_index + cut.small + k] = cut.big + k;
    }
}

// The first number from low to high - 1 that has the property, which all after it must have too; or else
// high.
template <typename Property>
__device__ unsigned first_with(unsigned low, unsigned high, Property has_it) {
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (has_it(middle))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}
