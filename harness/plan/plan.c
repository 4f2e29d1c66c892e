#include "plan/plan.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include "workload/shape.h"
#include <stdlib.h>

/* The original lab's own pair is a cooperative-groups kernel on prefetched unified memory. */
static bool is_planned(memory_mode m, const variant *v, const run_options *options) {
    if (is_host_function(v->launch.form))
        return m == (v->launch.form == ON_HOST_POINTERS ? PAGEABLE : DEVICE);
    if (options->memories)
        return options->memories >> m & 1;
    if (is_unified(m))
        return options->unified && (v->role == ROLE_TUNED || (v->role == ROLE_GPU && m == MANAGED_PREFETCH));
    return m == DEVICE || (v->role == ROLE_TUNED && options->transfers &&
                           (m != STREAMED || !v->workload->calls->not_streamed));
}

static void add_gpu_cells(group *g, const variant *v, const run_options *options) {
    for (memory_mode m = DEVICE; m < MEMORY_COUNT; m++)
        for (size_t i = 0; i < block_size_count(v, &options->calls) && is_planned(m, v, options); i++)
            *APPEND(g->cells, g->cell_count) =
                (cell){v, 0, block_size_at(v, &options->calls, i), options->gpu_cold, .memory = m};
}

static void add_cpu_cells(group *g, const variant *v, const run_options *options) {
    bool gets_both = v->role == ROLE_TUNED || (v->role == ROLE_PEER && has_own_threads(v));
    int usual[] = {has_own_threads(v) && !gets_both ? cpu_cores() : 1, cpu_cores()};
    size_t usual_count = gets_both && cpu_cores() > 1 ? 2 : 1;
    const int *threads = options->thread_count ? options->threads : usual;
    for (size_t i = 0; i < (options->thread_count ? options->thread_count : usual_count); i++)
        *APPEND(g->cells, g->cell_count) = (cell){v, threads[i], 0, options->cpu_cold, .memory = HOST};
}

static void place_cells(group *g, const run_options *options) {
    for (size_t i = 0, count = g->cell_count; i < count && g->problem.workload->works_in_place; i++) {
        cell twin = g->cells[i];
        twin.in_place = true;
        twin.rate_baseline = NULL;
        if (options->placements == ONE_ARRAY)
            g->cells[i] = twin;
        else if (options->placements & ONE_ARRAY)
            *APPEND(g->cells, g->cell_count) = twin;
    }
}

/* Beside the cell with the kernel's own side. */
static void add_sides(group *g, const run_options *options) {
    for (size_t i = 0, count = g->cell_count; i < count; i++) {
        cell twin = g->cells[i];
        for (size_t k = 0; k < options->calls.side_count && twin.variant->declared->side; k++) {
            twin.side = (size_t)options->calls.sides[k];
            *APPEND(g->cells, g->cell_count) = twin;
        }
    }
}

/* Unless it is empty, or there already. */
static void keep_group(plan *out, group g) {
    const problem *p = &g.problem;
    bool is_new = g.cell_count > 0;
    for (const group *other = out->groups; other < out->groups + out->count; other++)
        is_new =
            is_new && (other->problem.workload != p->workload || other->problem.case_name != p->case_name ||
                       other->problem.type != p->type || other->problem.n != p->n);
    g.number = out->count + 1;
    if (is_new)
        *APPEND(out->groups, out->count) = g;
    else
        free(g.cells);
}

static bool has_chosen_variant(const problem *p, const bool chosen[]) {
    for (size_t i = 0; i < variant_count(); i++)
        if (chosen[i] && variant_at(i)->workload == p->workload && variant_at(i)->type == p->type)
            return true;
    return false;
}

static void add_group(plan *out, problem p, bool is_first, const run_options *options, const bool chosen[]) {
    const selection *s = &options->selection;
    problem_choice choice = {s->shape, .file = s->file};
    const char *shape = !names_sizes(options) && s->preset->shape_of ? s->preset->shape_of(&p) : NULL;
    if (shape)
        shape_parse(&choice.shape, shape, &(error){0});
    problem_choose(&p, &choice);
    group g = {.problem = p};
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        if (chosen[i] && v->workload == p.workload && v->type == p.type)
            (v->on_gpu ? add_gpu_cells : add_cpu_cells)(&g, v, options);
    }
    if (s->preset->adapt)
        s->preset->adapt(&g, is_first, options);
    place_cells(&g, options);
    add_sides(&g, options);
    keep_group(out, g);
}

/* 0 past the last. A shape or a file sets the size itself. */
static size_t size_at(const problem *p, bool is_first, const run_options *options, size_t index) {
    if (!names_sizes(options))
        return options->selection.preset->size_at(p, is_first, index);
    if (!options->size_count)
        return index == 0;
    return index < options->size_count ? options->sizes[index] : 0;
}

static void add_sizes(plan *out, problem p, const run_options *options, const bool chosen[]) {
    bool is_first = !out->count || out->groups[out->count - 1].problem.workload != p.workload;
    if (!has_chosen_variant(&p, chosen))
        return;
    for (size_t i = 0; (p.n = size_at(&p, is_first, options, i)); i++)
        add_group(out, p, is_first, options, chosen);
}

plan plan_make(const run_options *options, const bool chosen[]) {
    plan out = {0};
    problem p = {.data = DATA_EXACT, .seed = options->calls.seed};
    for (size_t w = 0; (p.workload = workload_at(w)); w++)
        for (const char *const *name = p.workload->cases; (p.case_name = *name); name++)
            for (p.type = I32; p.type < TYPE_COUNT && selects_case(&options->selection, p.workload, *name);
                 p.type++)
                add_sizes(&out, p, options, chosen);
    return out;
}

static bool places_as_asked(const plan *p, const run_options *o, error *e) {
    bool any = !(o->placements & ONE_ARRAY);
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        any = any || g->problem.workload->works_in_place;
    return any || BAD_INPUT(e, "--in-place yes: none of the chosen workloads works in place");
}

static bool has_sides_as_asked(const plan *p, const run_options *o, error *e) {
    bool any = !o->calls.side_count;
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        any = any || g->cells[g->cell_count - 1].side;
    return any || BAD_INPUT(e, "--side: none of the chosen kernels cuts a matrix into cache blocks");
}

bool plan_complete(plan *p, const run_options *options, bool chosen[], error *e) {
    const preset *usual = options->selection.preset;
    return (!usual->extend || usual->extend(p, options, chosen, e)) && places_as_asked(p, options, e) &&
           has_sides_as_asked(p, options, e);
}

void plan_free(plan *p) {
    for (size_t i = 0; i < p->count; i++)
        free(p->groups[i].cells);
    free(p->groups);
}
