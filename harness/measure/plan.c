#include "measure/plan.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include <stdlib.h>

static void add_cells(group *g, const variant *v, const run_options *options) {
    if (v->on_gpu) {
        for (size_t i = 0; i < block_size_count(v, &options->calls); i++)
            *APPEND(g->cells, g->cell_count) =
                (cell){v, 0, block_size_at(v, &options->calls, i), options->gpu_cold};
        return;
    }
    int usual[] = {1, cpu_cores()};
    size_t usual_count = v->role == ROLE_TUNED && cpu_cores() > 1 ? 2 : 1;
    const int *threads = options->thread_count ? options->threads : usual;
    for (size_t i = 0; i < (options->thread_count ? options->thread_count : usual_count); i++)
        *APPEND(g->cells, g->cell_count) = (cell){v, threads[i], 0, options->cpu_cold};
}

static void add_group(plan *out, const problem *p, size_t n, const run_options *options,
                      const bool chosen[]) {
    group g = {.number = out->count + 1, .problem = *p};
    g.problem.n = n;
    for (size_t i = 0; i < variant_count(); i++)
        if (chosen[i] && variant_at(i)->workload == p->workload && variant_at(i)->type == p->type)
            add_cells(&g, variant_at(i), options);
    if (g.cell_count)
        *APPEND(out->groups, out->count) = g;
}

static void add_sizes(plan *out, const problem *p, const run_options *options, const bool chosen[]) {
    for (size_t i = 0; i < options->size_count; i++)
        add_group(out, p, options->sizes[i], options, chosen);
    for (const target *t = p->workload->targets; t->n && !options->size_count; t++)
        if (t->type == p->type)
            add_group(out, p, t->n, options, chosen);
}

plan plan_make(const run_options *options, const bool chosen[]) {
    plan out = {0};
    problem p = {.data = DATA_EXACT, .seed = options->calls.seed};
    for (size_t w = 0; (p.workload = workload_at(w)); w++)
        for (const char *const *name = p.workload->cases; (p.case_name = *name); name++)
            for (p.type = I32; p.type < TYPE_COUNT && list_matches(options->selection.cases, *name); p.type++)
                add_sizes(&out, &p, options, chosen);
    return out;
}

void plan_free(plan *p) {
    for (size_t i = 0; i < p->count; i++)
        free(p->groups[i].cells);
    free(p->groups);
}

text group_text(const group *g) {
    const problem *p = &g->problem;
    text t = text_of("%s", p->workload->name);
    if (p->workload->cases[1])
        text_join(&t, " ", p->case_name);
    text_append(&t, " %s %s", type_names[p->type], size_text(p->n).s);
    return t;
}

text cell_text(const cell *c) {
    return c->threads > 1 ? text_of("%s, %d threads", c->variant->name, c->threads)
                          : text_of("%s", c->variant->name);
}
