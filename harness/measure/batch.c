/* The method of docs/method.md: verify, time in shuffled rounds, verify again, measure the rounding, and
 * check other forms of the size. */
#include "measure/batch.h"

#include "base/alloc.h"
#include "measure/accuracy.h"
#include "measure/pace.h"
#include "measure/rounds.h"
#include "measure/size_check.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include <math.h>
#include <stdlib.h>

static const double CLOCK_STEPS_PER_TURN = 1000, LONGEST_REPEATS = 0.02, SETTLING_SECONDS = 0.05;

/* A repeated call would not be cold, and without its reset it would have other inputs. */
static void choose_repeats(batch *h, candidate *e) {
    double wanted = fmin(CLOCK_STEPS_PER_TURN * clock_step(), LONGEST_REPEATS);
    while (h->operations->repeats && h->step == WARM_UP && !is_reset(&e->runner->host.problem) &&
           is_running(e)) {
        /* The shorter of two, in case one was interrupted. */
        double seconds = take_turn(h, e, WARM_UP, false).sample.seconds;
        if (seconds < 100 * wanted && is_running(e))
            seconds = fmin(seconds, take_turn(h, e, WARM_UP, false).sample.seconds);
        if (seconds * (double)e->calls >= wanted)
            break;
        e->calls *= 2;
    }
}

static text result_text(const problem *p, uint64_t bits) {
    element_type type = result_type(p);
    return is_float(type) ? text_of("%.17g", element_value(type, &bits)) : element_text(type, bits);
}

static void first_call(batch *h, candidate *e) {
    const problem *p = &e->runner->host.problem;
    outcome *o = e->outcome;
    text why;
    o->in_cache = h->step == WARM_UP && (p->on_gpu || cpu_reports_caches());
    memset(o->has_error, 0, sizeof o->has_error);
    o->prepare_seconds = o->rounding_error = (double)NAN;
    announce_call(h, e);
    if (h->operations->admit && !h->operations->admit(e->runner, e, &why)) {
        give_verdict(e, SKIP, why);
        return;
    }
    trial t = take_turn(h, e, h->step == EVICT ? EVICT : AS_IT_IS, true);
    o->samples[0] = t.sample;
    if (returns_value(p)) {
        o->result = result_text(p, t.result);
        o->expected = result_text(p, p->workload->answers->judge(p, t.result).expected);
    }
    if (writes_arrays(p->workload))
        o->output = arrays_excerpt(&e->runner->host);
    skip_if_slow(h, e);
    choose_repeats(h, e);
}

/* Cores and GPUs that have just woken run slowly, for longer than all the rounds of a small size. */
static void settle(batch *h, double busy_since) {
    for (size_t i = 0; clock_now() < busy_since + SETTLING_SECONDS; i = i + 1 < h->count ? i + 1 : 0)
        if (is_running(&h->candidates[i]))
            take_turn(h, &h->candidates[i], h->step, false);
}

/* A lenient candidate has had no check at this size, and has yet to show that it is right on more than small
 * numbers. */
static bool needs_call_on(dataset data, const problem *p, const candidate *e) {
    if (!is_running(e) || e->is_rate_baseline || !has_dataset(p->workload, p->type, data))
        return false;
    return data == DATA_UNIFORM ? is_float(result_type(p))
                                : e->outcome->lenient && (data == DATA_REAL || data == DATA_SPARSE);
}

static void call_on_other_data(batch *h) {
    problem *p = &h->runner.host.problem;
    for (dataset data = DATA_REAL; data < DATASET_COUNT; data++)
        for (candidate *e = h->candidates; e < h->candidates + h->count; e++) {
            if (!needs_call_on(data, p, e))
                continue;
            load_own_inputs(h, data);
            uint64_t result = take_turn(h, e, AS_IT_IS, true).result;
            if (data == DATA_UNIFORM)
                e->outcome->rounding_error = p->workload->answers->error(p, result);
        }
}

/* Only once the cells' own arrays have their memory. Without room for more, the cells go without. */
static void open_rate_baselines(batch *h) {
    text why = {""};
    bool any = false;
    for (const candidate *e = h->candidates; e < h->candidates + h->count; e++)
        any = any || e->is_rate_baseline;
    if (!any)
        return;
    arrays_poison(&h->runner.host); /* so that the outputs' pages exist, and count as used */
    h->rate_baseline_runner =
        (runner){.host.problem = rate_baseline_problem(&h->runner.host.problem), .memory = h->runner.memory};
    if (h->operations->open(&h->rate_baseline_runner, h->step == EVICT, &why))
        load_inputs(h, &h->rate_baseline_runner, DATA_EXACT);
    else
        for (candidate *e = h->candidates; e < h->candidates + h->count; e++)
            if (e->is_rate_baseline)
                give_verdict(e, SKIP, why);
}

static void measure_candidates(batch *h, const outcome outcomes[]) {
    const problem *p = &h->runner.host.problem;
    size_t touched = 0;
    for (size_t i = 0; i < array_count(p->workload); i++)
        touched += is_reset_source(p, i) ? 0 : bytes_of(p, i);
    bool fits_in_cache = touched <= h->operations->cache_bytes();
    h->step = h->candidates[0].cell->cold ? EVICT : fits_in_cache ? WARM_UP : AS_IT_IS;
    load_inputs(h, &h->runner, first_data(p->workload));
    open_rate_baselines(h);
    double busy_since = clock_now();
    for (candidate *e = h->candidates; e < h->candidates + h->count; e++)
        if (is_running(e))
            first_call(h, e);
    if (p->workload->timed_data != p->data) {
        load_own_inputs(h, p->workload->timed_data);
        busy_since = clock_now();
    }
    settle(h, busy_since);
    run_rounds(h);
    measure_errors(h, outcomes);
    call_on_other_data(h);
    for (size_t i = 0; i < h->count && h->operations->dismiss; i++)
        h->operations->dismiss(&h->candidates[i]);
    if (h->rate_baseline_runner.host.problem.workload)
        h->operations->close(&h->rate_baseline_runner);
}

/* It has no row of its own, and so owns its cell and its outcome. */
static void add_rate_baseline(batch *h, candidate of) {
    const variant *v = of.outcome->rate_baseline;
    if (!v || !kernel_load(v, &(text){""}))
        return;
    cell *c = allocate(1, sizeof *c);
    outcome *o = allocate(1, sizeof *o);
    *c = (cell){v, of.cell->threads, v->block, of.cell->cold, .memory = of.cell->memory};
    o->samples = allocate(1 + most_rounds(h->options->runs), sizeof *o->samples);
    *APPEND(h->candidates, h->count) = (candidate){c,
                                                   o,
                                                   &h->rate_baseline_runner,
                                                   of.index,
                                                   text_of("%s: its rate baseline", of.name.s),
                                                   .calls = 1,
                                                   .is_rate_baseline = true};
}

static bool can_be_timed(const batch *h, const cell *c, text *why) {
    const problem *p = &h->group->problem;
    double seconds = cost_of(p).judge_seconds;
    if (c->threads > 1 && p->workload->calls->not_threaded && !has_own_threads(c->variant))
        *why = text_of("it cannot be shared among threads, because %s", p->workload->calls->not_threaded);
    else if (4 * seconds > call_limit(&h->options->calls, p) &&
             4 * seconds > call_limit(&(call_options){0}, p))
        *why = text_of("the reference would take about %s a call; give --call-limit %.0f to allow that",
                       duration_text(seconds).s, ceil(8 * seconds));
    else
        return true;
    return false;
}

/* Libraries load before any thread is pinned, so that threads of their own are not. */
static void gather_candidates(batch *h, outcome outcomes[], const cell *like, bool lenient) {
    for (size_t i = 0; i < h->group->cell_count; i++) {
        candidate e = {&h->group->cells[i], &outcomes[i], &h->runner, i, .calls = 1};
        text why;
        if (!is_running(&e) || !share_a_batch(e.cell, like) || e.outcome->lenient != lenient)
            continue;
        e.name = text_of("%s %s", group_text(h->group).s, cell_text(e.cell).s);
        if (!kernel_load(e.cell->variant, &why) || !kernel_takes(e.cell->variant, &h->group->problem, &why) ||
            !can_be_timed(h, e.cell, &why)) {
            give_verdict(&e, SKIP, why);
            continue;
        }
        *APPEND(h->candidates, h->count) = e;
        add_rate_baseline(h, e);
    }
}

static void free_candidates(batch *h) {
    for (candidate *e = h->candidates; e < h->candidates + h->count; e++)
        if (e->is_rate_baseline) {
            free(e->outcome->samples);
            free(e->outcome);
            free(e->cell);
        }
    free(h->candidates);
}

/* Each batch maps its arrays anew, so that their pages are first touched by the threads that will use them.
 * The GPU's batch has a team too, to fill and verify. */
void batch_run(const group *g, const run_options *options, outcome outcomes[], const cell *like,
               double progress_from, double progress_share) {
    int threads = like->threads;
    batch h = {g,
               options,
               threads                       ? &cpu_runner
               : is_end_to_end(like->memory) ? &end_to_end_runner
                                             : &gpu_runner,
               .runner.memory = like->memory,
               .runner.host.problem = g->problem,
               .progress_from = progress_from,
               .progress_share = progress_share};
    h.runner.host.problem.on_gpu = !threads;
    h.runner.host.problem.in_place = like->in_place;
    gather_candidates(&h, outcomes, like, true); /* first, so that little is lost if one crashes */
    gather_candidates(&h, outcomes, like, false);
    if (!h.count)
        return;
    text why = text_of("OpenMP would not start %d threads; is OMP_THREAD_LIMIT set?", threads);
    bool ready = (team_start(threads ? threads : cpu_cores()) || !threads) && skip_the_slow(&h) &&
                 h.operations->open(&h.runner, h.candidates[0].cell->cold, &why);
    double start = clock_now();
    if (ready)
        measure_candidates(&h, outcomes);
    h.operations->close(&h.runner);
    if (ready)
        check_at_size(&h, outcomes, clock_now() - start);
    team_stop();
    for (candidate *e = h.candidates; e < h.candidates + h.count; e++)
        if (is_running(e))
            give_verdict(e, ready ? PASS : SKIP, why);
    free_candidates(&h);
}
