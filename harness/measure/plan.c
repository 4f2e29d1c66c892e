#include "measure/plan.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include <stdlib.h>

/* The original lab's own pair is a cooperative-groups kernel on prefetched unified memory. */
static bool is_planned(memory_mode m, const variant *v, const group *g, const run_options *options) {
    if (options->memories)
        return options->memories >> m & 1;
    if (is_unified(m))
        return options->unified && (v->role == ROLE_TUNED || (v->role == ROLE_GPU && m == MANAGED_PREFETCH));
    target t = target_of(v->workload, v->type, g->problem.n);
    bool has_target = options->selection.bench && (t.link_share > 0 || t.overlap_gain > 0);
    return m == DEVICE ||
           (v->role == ROLE_TUNED && (options->transfers || (has_target && (m == PINNED || m == STREAMED))));
}

/* The lab shows what the block size does on the simplest kernels, which are in none of its tables. */
static void add_gpu_cells(group *g, const variant *v, const run_options *options) {
    static const int OTHER_BLOCKS[] = {64, 1024};
    bool shows_blocks = options->selection.lab && !options->calls.block_count && v->role == ROLE_STEP;
    for (memory_mode m = DEVICE; m < MEMORY_COUNT; m++) {
        for (size_t i = 0; i < block_size_count(v, &options->calls) && is_planned(m, v, g, options); i++)
            *APPEND(g->cells, g->cell_count) =
                (cell){v, 0, block_size_at(v, &options->calls, i), options->gpu_cold, m};
        for (size_t i = 0; i < COUNT_OF(OTHER_BLOCKS) && shows_blocks && m == DEVICE; i++)
            if (OTHER_BLOCKS[i] != v->block && is_planned(m, v, g, options))
                *APPEND(g->cells, g->cell_count) = (cell){v, 0, OTHER_BLOCKS[i], options->gpu_cold, m};
    }
}

static void add_cpu_cells(group *g, const variant *v, const run_options *options) {
    int usual[] = {1, cpu_cores()};
    size_t usual_count = v->role == ROLE_TUNED && cpu_cores() > 1 ? 2 : 1;
    const int *threads = options->thread_count ? options->threads : usual;
    for (size_t i = 0; i < (options->thread_count ? options->thread_count : usual_count); i++)
        *APPEND(g->cells, g->cell_count) = (cell){v, threads[i], 0, options->cpu_cold, HOST};
}

static void add_group(plan *out, const problem *p, size_t n, const run_options *options,
                      const bool chosen[]) {
    group g = {.number = out->count + 1, .problem = *p};
    g.problem.n = n;
    for (size_t i = 0; i < variant_count(); i++)
        if (chosen[i] && variant_at(i)->workload == p->workload && variant_at(i)->type == p->type)
            (variant_at(i)->on_gpu ? add_gpu_cells : add_cpu_cells)(&g, variant_at(i), options);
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
    text t = text_of("%s", c->variant->name);
    if (c->threads > 1)
        text_append(&t, ", %d threads", c->threads);
    if (c->block != c->variant->block)
        text_append(&t, ", block %d", c->block);
    if (is_trip(c->memory))
        text_append(&t, ", %s", memory_names[c->memory]);
    return t;
}
