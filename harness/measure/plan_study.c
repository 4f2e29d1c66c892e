#include "measure/plan_study.h"

#include "base/alloc.h"

/* One thread takes long, and past the cache has nothing new to show. */
enum { LARGEST_ON_ONE_THREAD = 1 << 24 };

bool is_first_of_its_workload(const plan *so_far, const problem *p) {
    for (const group *g = so_far->groups; g < so_far->groups + so_far->count; g++)
        if (g->problem.workload == p->workload)
            return g->problem.case_name == p->case_name && g->problem.type == p->type;
    return true;
}

bool is_worth_the_time(const variant *v, int threads, const problem *p, bool is_first,
                       const run_options *options) {
    target t = target_of(p->workload, p->type, p->n);
    bool bench = options->selection.bench;
    bool has_target =
        threads > 1 ? t.threads_yardstick > 0 : t.c_ratio > 0 && (v->role == ROLE_TUNED || v->role == ROLE_C);
    if (!p->workload->study)
        return true;
    if (bench && v->role == ROLE_C && threads > 1)
        return false;
    if (options->size_count || has_target)
        return true;
    return !bench && (p->n <= LARGEST_ON_ONE_THREAD || (threads > 1 && is_first));
}

bool is_studied_in_place(const cell *c, const problem *p) {
    return is_contender(c->variant->role) && target_of(p->workload, p->type, p->n).gpu_ratio > 0 &&
           !is_trip(c->memory) && (c->variant->on_gpu || p->n <= LARGEST_ON_ONE_THREAD);
}

group yardstick_group(const group *g) {
    group y = {.problem = g->problem};
    for (const cell *c = g->cells; c < g->cells + g->cell_count; c++) {
        cell twin = *c;
        if (!(twin.variant = yardstick_of(c->variant)) || is_trip(c->memory) || c->block != c->variant->block)
            continue;
        twin.block = twin.variant->block;
        y.problem.workload = twin.variant->workload;
        y.problem.case_name = twin.variant->workload->cases[0];
        y.problem.type = twin.variant->type;
        *APPEND(y.cells, y.cell_count) = twin;
    }
    return y;
}
