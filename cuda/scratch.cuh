// Shared by the launchers that keep several arrays in their scratch. The same code that lays them out tells
// how much scratch to ask for.
#pragma once

#include <isalab/variant.h>

struct Scratch {
    const isalab_gpu *gpu;
    size_t used = 0;

    template <typename T>
    T *take(size_t count) {
        uintptr_t start = reinterpret_cast<uintptr_t>(gpu->scratch) + used;
        used += (count * sizeof(T) + 15) / 16 * 16;
        return reinterpret_cast<T *>(start); // NOLINT(performance-no-int-to-ptr): there may be no scratch yet
    }
};

// The option task_scratch, for a struct that is made from a Scratch and the tasks.
template <typename Layout>
size_t bytes_of(const isalab_tasks *tasks, const isalab_gpu *gpu) {
    Scratch scratch{gpu};
    Layout(scratch, *tasks);
    return scratch.used;
}

template <typename Layout>
Layout laid_out(const isalab_tasks *tasks, const isalab_gpu *gpu) {
    Scratch scratch{gpu};
    return Layout(scratch, *tasks);
}
