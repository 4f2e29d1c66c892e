/* pack and inc for the pretended GPU. They work from a copy of the cuts that their prepare step makes, and
 * write down the side that they are given. */
#include "../../c/submatrices/submatrix_loops.h"
#include "stand_in.h"
#include <string.h>

static size_t cut_bytes(const isalab_tasks *tasks, const isalab_gpu *gpu) {
    (void)gpu;
    return tasks->cut_count * sizeof(isalab_cut);
}

static int prepare(size_t n, const double *from, const double *to, const isalab_tasks *tasks,
                   const isalab_gpu *gpu) {
    (void)from, (void)to;
    if (n)
        memcpy(gpu->scratch, tasks->cut, cut_bytes(tasks, gpu));
    note_call("prepare side %zu of %zu", gpu->side, tasks->order);
    return 0;
}

static int card_pack(size_t n, const double *P, double *S, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    isalab_tasks prepared = *tasks;
    prepared.cut = gpu->scratch;
    pack(n, P, S, &prepared);
    return 0;
}

static int card_inc(size_t n, const double *S, double *V, const isalab_tasks *tasks, const isalab_gpu *gpu) {
    isalab_tasks prepared = *tasks;
    prepared.cut = gpu->scratch;
    inc(n, S, V, &prepared);
    return 0;
}

/* Right only where the matrix is one block. */
static int card_one_block(size_t n, const double *P, double *S, const isalab_tasks *tasks,
                          const isalab_gpu *gpu) {
    isalab_tasks first = *tasks;
    first.end_column = tasks->order < gpu->side ? tasks->order : gpu->side;
    return card_pack(n, P, S, &first, gpu);
}

/* The fault of the report's first draft: it counts whole blocks down to the last, and there may be none. */
static int card_hangs(size_t n, const double *P, double *S, const isalab_tasks *tasks,
                      const isalab_gpu *gpu) {
    for (volatile size_t blocks = tasks->order / gpu->side; n && blocks != 1;)
        blocks--;
    return card_pack(n, P, S, tasks, gpu);
}

static size_t side_by_l2(size_t order, size_t l2_bytes) {
    (void)order;
    return l2_bytes / 500;
}

#define ON_CARD(workload, name, function, its_role)                                                          \
    {                                                                                                        \
        workload, "f64", name, "", "cuda", (isalab_function *)(function),                                    \
            .role = (its_role), .prepare = (isalab_function *)prepare, .side = side_by_l2,                   \
            .task_scratch = cut_bytes, .source = __FILE__                                                    \
    }

static const isalab_variant declared[] = {
    ON_CARD("pack", "cuda_blocked", card_pack, "gpu"),
    ON_CARD("inc", "cuda_blocked", card_inc, "gpu"),
    ON_CARD("pack", "cuda_tuned", card_pack, "tuned"),
    ON_CARD("pack", "card_one_block", card_one_block, "step"),
    ON_CARD("pack", "card_hangs", card_hangs, "step"),
};

__attribute__((constructor)) static void register_submatrices(void) {
    for (size_t i = 0; i < sizeof declared / sizeof *declared; i++)
        isalab_register(&declared[i]);
}
