#include "studies/companions.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include "studies/benchmark.h"

/* This size is well out of the caches, and yet is measured in a few seconds. */
enum { COMPANION_SIZE = 1 << 26 };

static bool wants_companions(const plan *p, const run_options *options) {
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        if (weighs_transfers(g->problem.workload))
            return !names_sizes(options);
    return false;
}

static bool has_workload(const plan *p, const workload *w) {
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        if (g->problem.workload == w)
            return true;
    return false;
}

static bool is_companion(const variant *v, const selection *s) {
    return v->role == ROLE_TUNED && !v->file && v->type == catalogue_entry_of(v->workload)->peer_type &&
           !benchmark_of(v->workload)->only_moves && list_matches(s->variants, v->name);
}

/* A companion runs on all cores; or on the GPU, alone and in the best mode of transfer that the workload has.
 */
static void add_cells(group *g, const variant *v, const run_options *options) {
    if (!v->on_gpu) {
        *APPEND(g->cells, g->cell_count) = (cell){v, cpu_cores(), 0, options->cpu_cold, .memory = HOST};
        return;
    }
    cell c = {v, 0, v->block, options->gpu_cold, .memory = DEVICE};
    *APPEND(g->cells, g->cell_count) = c;
    c.memory = v->workload->calls->not_streamed ? PINNED : STREAMED;
    *APPEND(g->cells, g->cell_count) = c;
}

static bool add_companion(plan *p, const workload *w, const run_options *options, bool chosen[], error *e) {
    group g = {p->count + 1,
               {w, w->cases[0], catalogue_entry_of(w)->peer_type, COMPANION_SIZE, DATA_EXACT,
                .seed = options->calls.seed},
               .is_companion = true};
    for (size_t i = 0; i < variant_count(); i++) {
        if (variant_at(i)->workload != w || !is_companion(variant_at(i), &options->selection))
            continue;
        if (!g.cell_count && !workload_open(w, e))
            return false;
        chosen[i] = true;
        add_cells(&g, variant_at(i), options);
    }
    if (g.cell_count) {
        problem_choose(&g.problem, NULL);
        *APPEND(p->groups, p->count) = g;
    }
    return true;
}

bool add_companions(plan *p, const run_options *options, bool chosen[], error *e) {
    bool ok = true;
    for (size_t i = 0; ok && workload_at(i) && wants_companions(p, options); i++)
        ok = has_workload(p, workload_at(i)) || add_companion(p, workload_at(i), options, chosen, e);
    return ok;
}
