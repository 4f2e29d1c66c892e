/* The method of docs/method.md: verify, time in shuffled rounds, verify again, and measure the rounding. */
#include "measure/heat.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "check/answer.h"
#include "measure/rig.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/gpu.h"
#include "platform/team.h"
#include "platform/worker.h"
#include <math.h>
#include <stdlib.h>

static const double CLOCK_STEPS_PER_BATCH = 1000, LONGEST_BATCH = 0.02, SETTLING_SECONDS = 0.05;
static const double SHORT_ROUND_SECONDS = 0.125;

typedef struct {
    const group *group;
    const run_options *options;
    const rig_operations *operations;
    rig rig;
    entrant *entrants;
    size_t count;
    cache_step step;
    double progress_from, progress_share;
} heat;

static bool is_running(const entrant *e) {
    return e->outcome->verdict == PENDING;
}

static void give_verdict(entrant *e, verdict v, text why) {
    e->outcome->verdict = v;
    if (v != PASS)
        e->outcome->note = why;
}

static void announce_call(const heat *h, const entrant *e) {
    const problem *p = &h->group->problem;
    worker_calling(e->cell - h->group->cells, call_limit(&h->options->calls, p));
}

/* A returned value is judged after every call. Output arrays cost as much to verify as to write. */
static trial timed_call(heat *h, entrant *e, cache_step step, bool thorough) {
    text why;
    bool verify_arrays = thorough && writes_arrays(h->group->problem.workload);
    if (verify_arrays && !is_reset(&h->rig.host.problem))
        h->operations->poison_outputs(&h->rig);
    announce_call(h, e);
    gpu_begin_range(e->name.s);
    trial t = h->operations->time(&h->rig, e, step);
    gpu_end_range();
    if (thorough && h->operations->inspect)
        h->operations->inspect(&h->rig, e);
    worker_returned();
    e->is_new = false;
    if (verify_arrays && h->operations->fetch_outputs)
        h->operations->fetch_outputs(&h->rig);
    if (!result_is_right(&h->rig.host.problem, t.result, &why) ||
        (verify_arrays && !arrays_verify(&h->rig.host, &why)))
        give_verdict(e, FAIL, why);
    else if (t.convention.what.s[0])
        give_verdict(e, FAIL, t.convention.what);
    return t;
}

static void load_inputs(heat *h, dataset data) {
    arrays_fill(&h->rig.host, data);
    if (h->operations->send_inputs)
        h->operations->send_inputs(&h->rig);
}

/* The second call of a cold batch would not be cold, and without its reset it would have other inputs. */
static void choose_batch(heat *h, entrant *e) {
    double wanted = fmin(CLOCK_STEPS_PER_BATCH * clock_step(), LONGEST_BATCH);
    while (h->operations->batches && h->step == WARM_UP && !is_reset(&h->rig.host.problem) && is_running(e)) {
        /* The shorter of two, in case one was interrupted. */
        double seconds = timed_call(h, e, WARM_UP, false).sample.seconds;
        if (seconds < 100 * wanted)
            seconds = fmin(seconds, timed_call(h, e, WARM_UP, false).sample.seconds);
        if (seconds * (double)e->calls >= wanted)
            break;
        e->calls *= 2;
    }
}

static void first_call(heat *h, entrant *e) {
    const problem *p = &h->rig.host.problem;
    outcome *o = e->outcome;
    text why;
    o->in_cache = h->step == WARM_UP;
    o->prepare_seconds = o->result = o->expected = o->rounding_error = (double)NAN;
    announce_call(h, e);
    if (h->operations->admit && !h->operations->admit(&h->rig, e, &why)) {
        give_verdict(e, SKIP, why);
        return;
    }
    trial t = timed_call(h, e, h->step == EVICT ? EVICT : AS_IT_IS, true);
    o->samples[0] = t.sample;
    if (returns_value(p)) {
        o->result = t.result;
        o->expected = p->workload->judge(p, t.result).expected;
    }
    if (writes_arrays(p->workload))
        o->output = arrays_excerpt(&h->rig.host);
    choose_batch(h, e);
}

/* Cores and cards that have just woken run slowly, for longer than all the rounds of a small size. */
static void settle(heat *h, double busy_since) {
    for (size_t i = 0; clock_now() < busy_since + SETTLING_SECONDS; i = i + 1 < h->count ? i + 1 : 0)
        if (is_running(&h->entrants[i]))
            timed_call(h, &h->entrants[i], h->step, false);
}

/* One call can be far from the next, and the median of 30 then moves from one benchmark to another. So a
 * benchmark's round goes on while it is short, and ends on an odd turn, which gives it a middle one. */
static bool wants_another_turn(const heat *h, size_t turns, double seconds) {
    return h->options->selection.bench && !is_trip(h->rig.memory) &&
           (turns % 2 == 0 || (turns < SHORT_CALL_TURNS && seconds < SHORT_ROUND_SECONDS));
}

static int by_time(const void *a, const void *b) {
    double first = ((const sample *)a)->seconds, second = ((const sample *)b)->seconds;
    return (first > second) - (first < second);
}

/* Every entrant is called once in each turn, and its run is the middle one of those calls. Each turn has a
 * new order, so that drift, and what the last kernel left in the cache, hit all alike. */
static void run_rounds(heat *h) {
    size_t runs = h->options->runs, *order = allocate(h->count, sizeof *order);
    sample(*taken)[SHORT_CALL_TURNS] = allocate(h->count, sizeof *taken);
    uint32_t state = hash_index(h->options->calls.seed, h->group->number);
    for (size_t run = 1; run <= runs; run++) {
        size_t turns = 0;
        double start = clock_now();
        do {
            shuffle(order, h->count, &state);
            for (const size_t *i = order; i < order + h->count; i++)
                if (is_running(&h->entrants[*i]))
                    taken[*i][turns] = timed_call(h, &h->entrants[*i], h->step, run == runs && !turns).sample;
        } while (wants_another_turn(h, ++turns, clock_now() - start));
        for (size_t i = 0; i < h->count; i++) {
            qsort(taken[i], turns, sizeof(sample), by_time);
            h->entrants[i].outcome->samples[run] = taken[i][turns / 2];
        }
        worker_progress(h->progress_from + h->progress_share * (double)run / (double)runs);
    }
    free(taken);
    free(order);
}

/* Integers do not round. But a lenient entrant has yet to show that it is right on their full range, and one
 * with scratch that its output owes nothing to earlier calls. */
static bool needs_real_data(const problem *p, const entrant *e) {
    const workload *w = p->workload;
    return (w->judge || w->output_error) &&
           (p->type != I32 || e->outcome->lenient || (writes_arrays(w) && e->outcome->scratch_bytes));
}

static void call_on_real_data(heat *h) {
    const problem *p = &h->rig.host.problem;
    const workload *w = p->workload;
    for (entrant *e = h->entrants; e < h->entrants + h->count; e++) {
        if (!is_running(e) || !needs_real_data(p, e))
            continue;
        if (p->data != DATA_REAL)
            load_inputs(h, DATA_REAL);
        double result = timed_call(h, e, AS_IT_IS, true).result;
        if (p->type != I32)
            e->outcome->rounding_error =
                w->output_error ? w->output_error(p) : w->judge(p, result).rounding_error;
    }
}

static void measure_entrants(heat *h) {
    const problem *p = &h->rig.host.problem;
    bool fits_in_cache = footprint(p) - (is_reset(p) ? bytes_of(p, 1) : 0) <= h->operations->cache_bytes();
    h->step = h->entrants[0].cell->cold ? EVICT : fits_in_cache ? WARM_UP : AS_IT_IS;
    load_inputs(h, DATA_EXACT);
    double busy_since = clock_now();
    for (size_t i = 0; i < h->count; i++)
        first_call(h, &h->entrants[i]);
    settle(h, busy_since);
    run_rounds(h);
    call_on_real_data(h);
    for (size_t i = 0; i < h->count && h->operations->dismiss; i++)
        h->operations->dismiss(&h->entrants[i]);
}

/* Libraries load before any thread is pinned, so that threads of their own are not. */
static void gather_entrants(heat *h, outcome outcomes[], const cell *like, bool lenient) {
    for (size_t i = 0; i < h->group->cell_count; i++) {
        entrant e = {.cell = &h->group->cells[i], .outcome = &outcomes[i], .calls = 1, .is_new = true};
        text why;
        if (!is_running(&e) || !share_a_heat(e.cell, like) || e.outcome->lenient != lenient)
            continue;
        e.name = text_of("%s %s", group_text(h->group).s, cell_text(e.cell).s);
        if (!kernel_load(e.cell->variant, &why))
            give_verdict(&e, SKIP, why);
        else if (!kernel_takes(e.cell->variant, &h->group->problem))
            give_verdict(&e, SKIP, text_of(NOT_ITS_SHAPE));
        else
            *APPEND(h->entrants, h->count) = e;
    }
}

/* Each heat maps its arrays anew, so that their pages are first touched by the threads that will use them.
 * The GPU's heat has a team too, to fill and verify. */
void heat_run(const group *g, const run_options *options, outcome outcomes[], const cell *like,
              double progress_from, double progress_share) {
    int threads = like->threads;
    heat h = {g,
              options,
              threads                 ? &cpu_rig
              : is_trip(like->memory) ? &trip_rig
                                      : &gpu_rig,
              .rig.memory = like->memory,
              .rig.host.problem = g->problem,
              .progress_from = progress_from,
              .progress_share = progress_share};
    h.rig.host.problem.on_gpu = !threads;
    h.rig.host.problem.in_place = like->in_place;
    gather_entrants(&h, outcomes, like, true); /* first, so that little is lost if one crashes */
    gather_entrants(&h, outcomes, like, false);
    if (!h.count)
        return;
    text why = text_of("OpenMP would not start %d threads; is OMP_THREAD_LIMIT set?", threads);
    bool ready = (team_start(threads ? threads : cpu_cores()) || !threads) &&
                 h.operations->open(&h.rig, h.entrants[0].cell->cold, &why);
    if (ready)
        measure_entrants(&h);
    h.operations->close(&h.rig);
    team_stop();
    for (entrant *e = h.entrants; e < h.entrants + h.count; e++)
        if (is_running(e))
            give_verdict(e, ready ? PASS : SKIP, why);
    free(h.entrants);
}
