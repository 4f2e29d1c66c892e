// The report's slow form of pack and inc. A row cut and a column cut make a rectangle, and a block of 32 by
// 32 threads walks its task's rectangles one by one.
//
// A cut is a few elements long. So a rectangle has some tens of elements for 1,024 threads, and each one
// waits for the memory before the next is begun.
#include "submatrix_move.cuh"

template <typename Move>
static __global__ void __launch_bounds__(1024) walk_rectangles(Move arrays, isalab_tasks tasks) {
    isalab_task task = tasks.task[blockIdx.x];
    const isalab_cut *cuts = tasks.cut + task.first_cut;
    for (unsigned a = 0; a < task.cuts; a++)
        for (unsigned d = 0; d < task.cuts; d++) {
            isalab_cut across = cuts[a], down = cuts[d];
            for (size_t j = threadIdx.y; j < across.length; j += blockDim.y)
                for (size_t i = threadIdx.x; i < down.length; i += blockDim.x) {
                    size_t big = (across.big + j) * tasks.order + down.big + i;
                    size_t small = task.first_element + (across.small + j) * task.size + down.small + i;
                    Move at = arrays.plus(big, small);
                    at.store(at.load());
                }
        }
}

template <typename Move>
static int launch(size_t n, const double *from, double *to, const isalab_tasks *tasks,
                  const isalab_gpu *gpu) {
    if (n > 0)
        walk_rectangles<<<tasks->count, dim3(32, gpu->block / 32), 0, gpu->stream>>>(Move{from, to}, *tasks);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "step", .about = "The slow form: a block walks its task's rectangles one by one.", .rung = 10,   \
    .block = 1024
VARIANT(pack, f64, cuda_serial, "", launch<Pack>, OPTIONS);
VARIANT(inc, f64, cuda_serial, "", launch<Inc>, OPTIONS);
