/* What --bench and --study measure. Both follow this build's targets, and store them with the results. */
#include "studies/studies.h"

#include "studies/benchmark.h"
#include "studies/companions.h"
#include <stdlib.h>

/* One thread takes long, and past the cache has nothing new to show. */
enum { LARGEST_ON_ONE_THREAD = 1 << 24 };

/* One call can be far from the next: on an H100, a copy of 2^24 elements takes either 42.5 or 44 us. So a
 * benchmark's run is the mean of many turns. */
enum { BENCHMARK_TURNS = 49 };

/* Returns the target of this problem that follows `after`, or with NULL the first. NULL ends them. */
static const target *next_target(const problem *p, const target *after) {
    const target_list all = targets_of(p->workload);
    for (const target *t = after ? after + 1 : all.items; t < all.items + all.count; t++)
        if (t->n == p->n && t->type == p->type && is_for_case(t, p->workload->name, p->case_name))
            return t;
    return NULL;
}

/* IN_ANY_PLACE and NO_MEASURE match every target. */
static bool has_target(const problem *p, target_place place, target_measure measure) {
    for (const target *t = NULL; (t = next_target(p, t));)
        if ((!place || t->place == place) && (!measure || t->measure == measure))
            return true;
    return false;
}

static bool has_peer_target(const problem *p, target_place place) {
    for (const target *t = NULL; (t = next_target(p, t));)
        if (t->place == place && is_over_peers(t))
            return true;
    return false;
}

/* Whether the target is a speedup over a named variant, and v is on either side of it. */
static bool is_in_rivalry(const target *t, const variant *v) {
    return t->measure == SPEEDUP && !is_over_peers(t) &&
           (same(t->against, v->name) || is_for_variant(t, v->name, v->role == ROLE_TUNED));
}

static bool is_in_a_target(const variant *v) {
    const target_list all = targets_of(v->workload);
    EACH_TARGET (t, &all)
        if (t->type == v->type && (is_contender(v->role) || is_in_rivalry(t, v)))
            return true;
    return false;
}

static size_t target_size_at(const problem *p, bool is_first, size_t index) {
    (void)is_first;
    const target_list all = targets_of(p->workload);
    problem sized = *p;
    EACH_TARGET (t, &all) {
        sized.n = t->n;
        if (next_target(&sized, NULL) == t && index-- == 0)
            return t->n;
    }
    return 0;
}

static const char *target_shape(const problem *p) {
    return next_target(p, NULL) ? next_target(p, NULL)->shape : NULL;
}

/* Returns a tuned variant's namesake in its workload's rate baseline, or NULL. A rate baseline is measured in
 * the type of its own first target. */
static const variant *rate_baseline_of(const variant *v) {
    const char *name = benchmark_of(v->workload)->rate_baseline;
    const workload *w = name && v->role == ROLE_TUNED ? workload_named(name) : NULL;
    return w ? variant_named(w, targets_of(w).items->type, v->name) : NULL;
}

/* Where the cases have sizes of their own, only a problem with a target for it gets a rate baseline. */
static void mark_cells(group *g) {
    const problem *p = &g->problem;
    const case_study *study = benchmark_of(p->workload)->study;
    bool wants_rates =
        !p->shape_is_given && (!study || !study->by_case || has_target(p, IN_ANY_PLACE, SHARE_OF_RATE));
    for (cell *c = g->cells; c < g->cells + g->cell_count; c++) {
        const variant *v = c->variant;
        c->has_target = is_contender(v->role) && has_peer_target(p, place_for(v->on_gpu, (size_t)c->threads));
        if (wants_rates && !is_end_to_end(c->memory) && !c->in_place && c->block == v->block)
            c->rate_baseline = rate_baseline_of(v);
    }
}

static bool store_targets(const plan *p, const char *folder, const char *machine, error *e) {
    target_list planned = {0};
    for (const group *g = p->groups; g < p->groups + p->count; g++) {
        const target_list all = targets_of(g->problem.workload);
        if (!g->is_companion && (g == p->groups || g[-1].problem.workload != g->problem.workload))
            EACH_TARGET (t, &all)
                *APPEND(planned.items, planned.count) = *t;
    }
    bool ok = targets_store(&planned, folder, machine, e);
    free(planned.items);
    return ok;
}

static bool competes(const variant *v) {
    return is_contender(v->role) || is_users(v);
}

static bool has_cpu_target(const cell *c, const problem *p) {
    if (c->threads > 1)
        return has_target(p, ON_THREADS, NO_MEASURE);
    for (const target *t = NULL; (t = next_target(p, t));)
        if (t->place == ON_ONE_THREAD &&
            (t->measure == SPEEDUP && !is_over_peers(t) ? is_in_rivalry(t, c->variant)
                                                        : competes(c->variant)))
            return true;
    return false;
}

/* Adds the tuned GPU kernels end to end, without overlap and with it. */
static void add_streaming(group *g, const run_options *options) {
    if (options->memories || options->transfers)
        return;
    for (size_t i = 0, count = g->cell_count; i < count; i++) {
        cell twin = g->cells[i];
        if (twin.memory != DEVICE || twin.variant->role != ROLE_TUNED)
            continue;
        for (twin.memory = PINNED; twin.memory <= STREAMED; twin.memory++)
            *APPEND(g->cells, g->cell_count) = twin;
    }
}

/* The GPU is spared a size that is there for a speedup on one CPU thread. It has every other size, since one
 * with no target at all is there for a target of the GPU's at another size. */
static bool spares_the_gpu(const problem *p) {
    return has_target(p, ON_ONE_THREAD, SPEEDUP) && !has_target(p, ON_THE_GPU, NO_MEASURE);
}

typedef bool cell_filter(const cell *c, const problem *p, bool is_first, const run_options *options);

static void keep_cells(group *g, cell_filter *is_kept, bool is_first, const run_options *options) {
    size_t kept = 0;
    for (const cell *c = g->cells; c < g->cells + g->cell_count; c++)
        if (is_kept(c, &g->problem, is_first, options))
            g->cells[kept++] = *c;
    g->cell_count = kept;
}

static bool is_benchmarked(const cell *c, const problem *p, bool is_first, const run_options *options) {
    (void)is_first;
    if (c->threads > 1 && !competes(c->variant))
        return false;
    return names_sizes(options) || (c->memory == HOST ? has_cpu_target(c, p) : !spares_the_gpu(p));
}

static void keep_to_the_targets(group *g, bool is_first, const run_options *options) {
    keep_cells(g, is_benchmarked, is_first, options);
    g->most_turns = BENCHMARK_TURNS;
    if (has_target(&g->problem, WHEN_STREAMED, NO_MEASURE))
        add_streaming(g, options);
    mark_cells(g);
}

const preset bench_preset = {"bench",
                             .has_variant = is_in_a_target,
                             .comes_with = rate_baseline_of,
                             .adds_peers = true,
                             .has_targets = true,
                             .threads = "1,all",
                             .gpu_cache = "cold",
                             .size_at = target_size_at,
                             .shape_of = target_shape,
                             .about_sizes = "those with targets",
                             .adapt = keep_to_the_targets,
                             .store = store_targets,
                             .print = print_scoreboard};

static bool has_study(const workload *w) {
    return benchmark_of(w)->study;
}

/* The first case and type gets every size, and the others get those with targets. */
static size_t study_size_at(const problem *p, bool is_first, size_t index) {
    const case_study *study = benchmark_of(p->workload)->study;
    for (size_t n = study->smallest; is_first && n && n <= study->largest; n *= 2)
        if (index-- == 0)
            return n;
    return target_size_at(p, is_first, index);
}

static bool is_studied_in_place(const cell *c, const problem *p) {
    return p->workload->works_in_place && is_contender(c->variant->role) && has_peer_target(p, ON_THE_GPU) &&
           !is_end_to_end(c->memory) && (c->variant->on_gpu || p->n <= LARGEST_ON_ONE_THREAD);
}

/* The side doubles up to the whole matrix, which is no blocking at all. */
static void add_doubling_sides(group *g, cell twin) {
    enum { SMALLEST_STUDIED = 128 };
    const problem *p = &g->problem;
    if (!twin.variant->declared->side || twin.variant->role != ROLE_GPU || is_end_to_end(twin.memory) ||
        (!has_peer_target(p, ON_THE_GPU) && !p->digest))
        return;
    size_t order = p->workload->problems->matrix_order(p);
    for (size_t side = SMALLEST_STUDIED; side / 2 < order; side *= 2) {
        twin.side = side < order ? side : order;
        *APPEND(g->cells, g->cell_count) = twin;
    }
}

/* A shape that a target names is there for that target alone. */
static bool is_a_targets_shape(const problem *p, const run_options *options) {
    return p->shape_is_given && !names_sizes(options);
}

static bool is_studied(const cell *c, const problem *p, bool is_first, const run_options *options) {
    if (is_a_targets_shape(p, options))
        return c->memory == HOST ? has_cpu_target(c, p) : competes(c->variant);
    bool threads_get_every_size = is_first || benchmark_of(p->workload)->study->by_case;
    return c->memory != HOST || names_sizes(options) || has_cpu_target(c, p) ||
           p->n <= LARGEST_ON_ONE_THREAD || (c->threads > 1 && threads_get_every_size);
}

/* A study measures enough for its page and its targets, in minutes. One that weighs transfers holds all that
 * --bench would, timed in the same way. */
static void adapt_to_the_study(group *g, bool is_first, const run_options *options) {
    const problem *p = &g->problem;
    if (weighs_transfers(p->workload))
        g->most_turns = BENCHMARK_TURNS;
    if (weighs_transfers(p->workload) && !is_a_targets_shape(p, options))
        add_streaming(g, options);
    keep_cells(g, is_studied, is_first, options);
    for (size_t i = 0, count = g->cell_count; i < count; i++) {
        cell twin = g->cells[i];
        if (!options->calls.side_count)
            add_doubling_sides(g, twin);
        twin.in_place = true;
        if (!options->placements && is_studied_in_place(&twin, p))
            *APPEND(g->cells, g->cell_count) = twin;
    }
    mark_cells(g);
}

const preset study_preset = {"study",
                             .has_workload = has_study,
                             .comes_with = rate_baseline_of,
                             .has_targets = true,
                             .gpu_cache = "cold",
                             .size_at = study_size_at,
                             .shape_of = target_shape,
                             .about_sizes = "those of each case study",
                             .adapt = adapt_to_the_study,
                             .extend = add_companions,
                             .store = store_targets,
                             .print = print_scoreboard};
