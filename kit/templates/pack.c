/* S_t[i, j] = P[g_i, g_j] for every task. isalab/tasks.h describes them, and isalab/pack.h is the contract.
 *
 * This file is compiled at -O2 for any CPU. To use intrinsics, put __attribute__((target("avx2"))) before the
 * function, and name the same flags on the VARIANT line. */
#include <isalab/pack.h>

static void pack_your_name(size_t n, const double *P, double *S, const isalab_tasks *tasks) {
    (void)n;
    for (const isalab_task *t = tasks->task; t < tasks->task + tasks->count; t++) {
        const isalab_cut *cuts = tasks->cut + t->first_cut, *end = cuts + t->cuts;
        for (const isalab_cut *across = cuts; across < end; across++)
            for (size_t j = across->small, c = across->big; c < across->big + across->length; j++, c++) {
                if (c < tasks->first_column || c >= tasks->end_column) /* another thread's */
                    continue;
                size_t big = c * tasks->order, small = t->first_element + j * t->size;
                for (const isalab_cut *down = cuts; down < end; down++)
                    for (size_t k = 0; k < down->length; k++)
                        S[small + down->small + k] = P[big + down->big + k];
            }
    }
}

/* The workload, the type, the name, the CPU flags that it needs, and the function. */
VARIANT(pack, f64, your_name, "", pack_your_name, .about = "One element an iteration.");
