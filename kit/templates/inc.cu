// V[g_i, g_j] += S_t[i, j] for every task. isalab/tasks.h describes them, and isalab/inc.h is the contract.
//
// To prepare indices, see the options prepare and task_scratch in isalab/variant.h, and
// submatrix_indices.cuh.
#include <isalab/inc.h>

// A block a task, and a thread for each cut of a column.
static __global__ void inc_your_name(const double *S, double *V, isalab_tasks tasks) {
    isalab_task task = tasks.task[blockIdx.x];
    const isalab_cut *cuts = tasks.cut + task.first_cut;
    for (unsigned a = 0; a < task.cuts; a++)
        for (size_t j = 0; j < cuts[a].length; j++) {
            size_t big = (cuts[a].big + j) * tasks.order;
            size_t small = task.first_element + (cuts[a].small + j) * task.size;
            for (unsigned d = threadIdx.x; d < task.cuts; d += blockDim.x) {
                isalab_cut down = cuts[d];
                for (unsigned k = 0; k < down.length; k++)
                    atomicAdd(&V[big + down.big + k], S[small + down.small + k]); // tasks overlap
            }
        }
}

// The arrays are on the GPU, but *tasks is not. Queue all work on gpu->stream, and do not wait.
static int launch(size_t n, const double *S, double *V, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    if (n > 0) // there may be no task, and CUDA refuses a grid without blocks
        inc_your_name<<<tasks->count, gpu->block, 0, gpu->stream>>>(S, V, *tasks);
    return cudaGetLastError();
}

// The workload, the type, the name, the CPU flags that it needs, and the launcher.
VARIANT(inc, f64, your_name, "", launch, .about = "A cut a thread.");
