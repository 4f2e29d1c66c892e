/* Runs one call of a GPU kernel on the simulator, and turns its counts into figures for each line of source.
 */
#include "explain/parts.h"

#include "base/alloc.h"
#include "check/attempt.h"
#include "runner/simulated.h"
#include <stdlib.h>

typedef struct {
    const variant *variant;
    call_options options;
    scene scene;
    attempt_record seen;
    line_list lines;
    text trouble;
} counted_call;

static void count_call(void *argument) {
    counted_call *c = argument;
    const scenario at = c->scene.scenario;
    tester t = {c->variant, &c->options, .scene = &c->scene};
    worker_silence();
    if (tester_open(&t, &at, 1, &c->trouble) && kernel_takes(&t.kernel, &c->scene.problem, &c->trouble)) {
        attempt(&t, &at, false, &c->seen);
        ask(t.kernel.runner, &(runner_message){SIMULATOR_LINES, REPLY(&c->lines)});
        c->trouble = c->seen.lack;
    }
    tester_close(&t);
}

/* It is large enough for full blocks and for long rows, and takes the simulator a moment. */
static problem problem_to_count(const group *g) {
    enum { MOST_ELEMENTS = 1 << 16, FEWEST_ELEMENTS = 1 << 10 };
    const double most_debug_seconds = 0.01;
    problem p = g->problem;
    for (size_t n = MOST_ELEMENTS;
         n == MOST_ELEMENTS || (n >= FEWEST_ELEMENTS && cost_of(&p).debug_seconds > most_debug_seconds);
         n /= 2) {
        p = (problem){p.workload, p.case_name, p.type, n, DATA_EXACT, .seed = p.seed, .on_gpu = true};
        problem_choose(&p, NULL);
    }
    p.data = first_data(p.workload);
    return p;
}

static double each(uint64_t total, uint64_t requests) {
    return requests ? (double)total / (double)requests : (double)NAN;
}

static source_line line_from(const line_counts *c, double all_steps) {
    return (source_line){
        text_of("%.*s:%zu", (int)sizeof c->file - 1, c->file, (size_t)c->line),
        .figures = {[STEP_SHARE] = (double)c->steps / all_steps,
                    [ACTIVE_LANES] = each(c->thread_instructions, c->steps),
                    [LOAD_SECTORS] = each(c->loads.sectors, c->loads.requests),
                    [FEWEST_LOAD_SECTORS] = each(c->loads.fewest_sectors, c->loads.requests),
                    [STORE_SECTORS] = each(c->stores.sectors, c->stores.requests),
                    [FEWEST_STORE_SECTORS] = each(c->stores.fewest_sectors, c->stores.requests),
                    [BANK_WAYS] = each(c->bank_ways, c->shared_requests),
                    [ATOMIC_WAYS] = each(c->atomic_ways, c->atomic_requests),
                    [LOAD_REQUESTS] = (double)c->loads.requests,
                    [STORE_REQUESTS] = (double)c->stores.requests,
                    [SHARED_REQUESTS] = (double)c->shared_requests,
                    [ATOMIC_REQUESTS] = (double)c->atomic_requests}};
}

static int by_place(const void *a, const void *b) {
    return strverscmp(((const source_line *)a)->place.s, ((const source_line *)b)->place.s);
}

/* The worst line for sectors is the one that is furthest above its fewest. */
static void add_lines(profile *p, const line_list *lines) {
    enum { SECTOR_BYTES = 32 };
    const line_counts *end =
        lines->items + (lines->count < MOST_COUNTED_LINES ? lines->count : MOST_COUNTED_LINES);
    double steps = 0, threads = 0, worst_excess = 0, *f = p->figures;
    for (const line_counts *c = lines->items; c < end; c++)
        steps += (double)c->steps, threads += (double)c->thread_instructions;
    f[BYTES_MOVED] = 0;
    f[MEAN_ACTIVE_LANES] = threads / steps;
    for (const line_counts *c = lines->items; c < end; c++) {
        const double *x = (*APPEND(p->source_lines, p->source_line_count) = line_from(c, steps)).figures;
        for (line_figure k = LOAD_SECTORS; k <= STORE_SECTORS; k += STORE_SECTORS - LOAD_SECTORS) {
            const double excess = x[k] / x[k + 1];
            if (excess > worst_excess || (excess == worst_excess && x[k] > f[SECTORS_PER_REQUEST]))
                worst_excess = excess, f[SECTORS_PER_REQUEST] = x[k];
        }
        f[BANK_CONFLICT_WAYS] = fmax(f[BANK_CONFLICT_WAYS], x[BANK_WAYS]);
        f[BYTES_MOVED] += SECTOR_BYTES * (double)(c->loads.sectors + c->stores.sectors);
    }
    qsort(p->source_lines, p->source_line_count, sizeof *p->source_lines, by_place);
}

launch_shape count_gpu_lines(profile *p, const group *g, const variant *v, const call_options *options) {
    counted_call *c = shared_allocate(sizeof *c);
    const problem counted = problem_to_count(g);
    c->variant = v;
    c->options =
        (call_options){options->seed, options->call_limit, .simulates = true, .trying.counts_lines = true};
    c->scene.scenario = scenario_of(&counted);
    c->scene.scenario.block = v->block;
    c->scene.problem = counted;
    const worker_end end = worker_run(count_call, c, NULL);
    const launch_shape last = c->seen.last_launch;
    if (!end.finished || c->trouble.s[0]) {
        p->words[PROFILE_NOTE] = text_of("Its accesses were not counted, because %s%s.",
                                         end.finished ? "" : "it ", end.finished ? c->trouble.s : end.why.s);
    } else if (c->lines.count) {
        add_lines(p, &c->lines);
        p->figures[BYTES_NEEDED] = (double)useful_bytes(&counted);
        p->words[COUNTED_SIZE] = problem_size_text(&counted);
    }
    shared_free(c, sizeof *c);
    return last;
}
