// Peer: CUB's DeviceFor, over the elements of S. Each finds its task, its row and its column. It gets the
// same index vectors as the tuned kernels, and a table that leaves little or nothing to search. An older CUB
// lacks DeviceFor, and then these rows are skipped.
#include "cub_version.cuh"
#include "grid.cuh"
#include "scratch.cuh"
#include "submatrix_indices.cuh"
#include "submatrix_move.cuh"

constexpr size_t STRETCH = 1024; // elements of S for each entry of the table

namespace {
struct Lookup {
    unsigned *indices;
    unsigned *task_at; // of the first element of each stretch, and of one stretch more

    Lookup(Scratch &scratch, const isalab_tasks &tasks)
        : indices(scratch.take<unsigned>(tasks.index_count)),
          task_at(scratch.take<unsigned>(tasks.element_count / STRETCH + 2)) {}
};

// The last from low to high that begins at or before the element.
__device__ unsigned task_of(size_t element, const isalab_tasks &tasks, unsigned low, unsigned high) {
    return first_with(low, high, [&](unsigned t) { return tasks.task[t + 1].first_element > element; });
}

template <typename Move>
struct MoveElement {
    Move arrays;
    isalab_tasks tasks;
    Lookup lookup;

    __device__ void operator()(size_t small) const {
        const unsigned *near = lookup.task_at + small / STRETCH;
        isalab_task task = tasks.task[task_of(small, tasks, near[0], near[1])];
        size_t within = small - task.first_element;
        size_t j = within <= UINT32_MAX ? static_cast<unsigned>(within) / task.size : within / task.size;
        const unsigned *g = lookup.indices + task.first_index;
        Move at = arrays.plus(g[j] * tasks.order + g[within - j * task.size], small);
        at.template store<true>(at.template load<true>());
    }
};
} // namespace

static __global__ void fill_table(isalab_tasks tasks, Lookup lookup) {
    size_t stretch = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (stretch < tasks.element_count / STRETCH + 2)
        lookup.task_at[stretch] = task_of(stretch * STRETCH, tasks, 0, tasks.count - 1);
}

static int prepare(size_t n, const double *, double *, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    auto lookup = laid_out<Lookup>(tasks, gpu);
    expand_cuts<<<tasks->count, THREADS_A_TASK, 0, gpu->stream>>>(*tasks, lookup.indices);
    fill_table<<<blocks_for(n / STRETCH + 2, 256), 256, 0, gpu->stream>>>(*tasks, lookup);
    return cudaGetLastError();
}

#if __has_include(<cub/device/device_for.cuh>)
#include <cub/device/device_for.cuh>

template <typename Move>
static int for_each(size_t n, const double *from, double *to, const isalab_tasks *tasks,
                    const isalab_gpu *gpu) {
    MoveElement<Move> each = {{from, to}, *tasks, laid_out<Lookup>(tasks, gpu)};
    return with_narrowest_count(n,
                                [&](auto count) { return cub::DeviceFor::Bulk(count, each, gpu->stream); });
}
#define LIBRARY name_cub
#else
template <typename Move>
static int for_each(size_t, const double *, double *, const isalab_tasks *, const isalab_gpu *) {
    return cudaErrorNotSupported;
}
#define LIBRARY cub_is_too_old
#endif

#define OPTIONS                                                                                              \
    .role = "peer", .about = "CUB's DeviceFor over the elements of S, each through the index vector.",       \
    .library = LIBRARY, .prepare = prepare, .task_scratch = bytes_of<Lookup>
VARIANT(pack, f64, cub, "", for_each<Pack>, OPTIONS);
VARIANT(inc, f64, cub, "", for_each<Inc>, OPTIONS);
