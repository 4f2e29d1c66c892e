/* Measures a small group that has a cell for each end-to-end mode, and keeps only the verdicts. */
#include "measure/rehearsal.h"

#include "base/alloc.h"
#include "measure/group.h"
#include <stdio.h>
#include <stdlib.h>

/* The original lab's own kernel is on unified memory. */
static bool has_end_to_end_rows(const cell *c) {
    const variant *v = c->variant;
    return v->on_gpu && !is_host_function(v->launch.form) &&
           (is_end_to_end(c->memory) || v->role == ROLE_GPU);
}

static bool rehearse(const group *planned, const cell *like, run_options options, check_result checks[]) {
    enum { ELEMENTS = 10007 };
    const problem *own = &planned->problem;
    check_result *result = &checks[variant_index(like->variant)];
    cell *cells = allocate(MEMORY_COUNT, sizeof *cells);
    group g = {.problem = {own->workload, own->case_name, own->type, ELEMENTS, DATA_EXACT, .seed = own->seed},
               cells};
    problem_choose(&g.problem, NULL);
    for (memory_mode m = PAGEABLE; m < MEMORY_COUNT; m++)
        if (like->variant->role != ROLE_GPU || m == MANAGED_PREFETCH || m == like->memory)
            cells[g.cell_count++] = (cell){like->variant, .block = like->block, .memory = m};
    options.calls.simulates = options.is_rehearsal = true;
    group_outcome out = measure_group(&g, &options, checks, NULL);
    text modes = {""};
    for (size_t i = 0; i < g.cell_count && result->verdict == PASS; i++)
        if (out.cells[i].verdict == FAIL) {
            result->verdict = result->aspects[ANSWER] = FAIL;
            result->reason = text_of("on the simulator, in the memory mode %s, %s",
                                     memory_names[cells[i].memory], out.cells[i].note.s);
            printf("FAIL %s %s: %s\n", group_text(&g).s, like->variant->name, result->reason.s);
        } else if (out.cells[i].verdict == PASS) {
            text_join(&modes, ", ", memory_names[cells[i].memory]);
        }
    if (result->verdict == PASS && modes.s[0])
        text_append(&result->reason, "; and end to end with %s", modes.s);
    group_outcome_free(&out);
    free(cells);
    return result->verdict == PASS && modes.s[0];
}

size_t rehearse_memory_modes(const plan *p, const run_options *options, check_result checks[]) {
    bool *is_done = allocate(variant_count(), sizeof *is_done);
    size_t right = 0;
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        for (const cell *c = g->cells; c < g->cells + g->cell_count; c++) {
            const size_t i = variant_index(c->variant);
            if (is_done[i] || checks[i].verdict != PASS || !checks[i].is_simulated || !has_end_to_end_rows(c))
                continue;
            is_done[i] = true;
            right += rehearse(g, c, *options, checks);
        }
    free(is_done);
    return right;
}
