/* Completes a list of arguments with the addresses that only the runner knows. */
#include "runner/arguments.h"

void make_ready(ready_arguments *a, const argument_list *list, const isalab_gpu *gpu) {
    const void *const bases[] = {
        [IN_KEPT_WORDS] = a->list.kept, [IN_RESULT] = &a->result, [IN_GPU_CONTEXT] = gpu};
    *a = (ready_arguments){.list = *list};
    memset(a->past_result, PAST_RESULT_BYTE, sizeof a->past_result);
    for (placed_argument *x = a->list.items; x < a->list.items + list->count; x++)
        x->bits += (uintptr_t)bases[x->base];
}
