/* Times the candidates in shuffled rounds, and measures again where the machine stalled. */
#include "measure/rounds.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "measure/watch.h"
#include "platform/clock.h"
#include "platform/worker.h"
#include <math.h>
#include <stdlib.h>

/* Whole rounds, and then single retries, each get these seconds for each planned run. Retries get a share of
 * the planned rounds' time instead, if that is more. */
static const double EXTRA_SECONDS_A_RUN = 0.05, RETRY_SHARE = 0.05;
/* A round repeats its turns while it is shorter than this, if its preset allows. */
static const double SHORT_ROUND_SECONDS = 0.125;
/* An audit comes before the last round, and before each other while audits have taken less than this share of
 * the rounds' time, and these seconds more. */
static const double AUDIT_SHARE = 0.08, AUDIT_SECONDS_A_RUN = 0.005;

typedef struct {
    batch *batch;
    size_t done;
    size_t *order; /* of the candidates, with one more place for the ceiling */
    uint32_t state;
} rounds;

static sample *runs_of(const candidate *e) {
    return e->outcome->samples + 1;
}

static double take_ceilings_turn(batch *h) {
    return h->options->no_ceilings || !h->operations->time_ceiling || !useful_bytes(&h->runner.host.problem)
               ? 0
               : h->operations->time_ceiling(&h->runner, h->step);
}

/* A mean, since a median would hide a kernel that is slow every few calls. Preempted turns count only if
 * there are no others. */
static void add_turn(sample *run, sample turn) {
    if (!run->turns || (run->preempted && !turn.preempted)) {
        *run = turn;
        run->turns = 1;
    } else if (run->preempted == turn.preempted) {
        double weight = 1 / (double)++run->turns;
        run->seconds += weight * (turn.seconds - run->seconds);
        for (size_t i = 0; i < MOST_STEPS; i++)
            run->steps[i] += weight * (turn.steps[i] - run->steps[i]);
        run->calls += turn.calls;
        run->throttled = run->throttled || turn.throttled;
    }
}

/* Each turn has a new order, so that drift, and what the last kernel left in the cache, hit all alike.
 * Returns the ceiling's time. */
static double give_each_a_turn(rounds *r, bool thorough) {
    batch *h = r->batch;
    double ceiling = 0;
    shuffle(r->order, h->count + 1, &r->state);
    for (const size_t *i = r->order; i <= r->order + h->count; i++)
        if (*i == h->count)
            ceiling = take_ceilings_turn(h);
        else if (is_running(&h->candidates[*i]))
            add_turn(&runs_of(&h->candidates[*i])[r->done],
                     take_turn(h, &h->candidates[*i], h->step, thorough).sample);
    return ceiling;
}

static void run_round(rounds *r) {
    batch *h = r->batch;
    size_t turns = 1, most_turns = is_end_to_end(h->runner.memory) ? 1 : h->group->most_turns;
    for (const candidate *e = h->candidates; e < h->candidates + h->count; e++)
        runs_of(e)[r->done].turns = 0; /* a worker that crashed may have left some */
    double start = clock_now(), ceiling = give_each_a_turn(r, r->done + 1 == h->options->runs);
    for (; turns < most_turns && clock_now() < start + SHORT_ROUND_SECONDS; turns++)
        ceiling += give_each_a_turn(r, false);
    for (const candidate *e = h->candidates; e < h->candidates + h->count; e++) {
        sample *x = &runs_of(e)[r->done];
        x->round = r->done + 1;
        x->ceiling_seconds = ceiling / (double)turns;
        if (e->is_rate_baseline && is_running(e))
            runs_of(e - 1)[r->done].rate_baseline_seconds = x->seconds;
    }
    r->done++;
}

/* Of the candidates that have not failed. */
static size_t gather_histories(const batch *h, cell_history histories[]) {
    size_t count = 0;
    for (const candidate *e = h->candidates; e < h->candidates + h->count; e++)
        if (is_running(e))
            histories[count++] = (cell_history){.runs = runs_of(e)};
    return count;
}

static void keep_the_calmest(const rounds *r, const cell_history histories[], size_t count) {
    const batch *h = r->batch;
    size_t *order = allocate(r->done, sizeof *order);
    sample *measured = allocate(r->done, sizeof *measured);
    choose_rounds(histories, count, r->done, h->options->runs, order);
    for (candidate *e = h->candidates; e < h->candidates + h->count; e++) {
        if (!is_running(e))
            continue;
        memcpy(measured, runs_of(e), r->done * sizeof *measured);
        for (size_t i = 0; i < r->done; i++)
            runs_of(e)[i] = measured[order[i]];
        e->outcome->set_aside = r->done - h->options->runs;
        e->outcome->periodic = histories->periodic;
        e->stalled_above = histories++->limit;
    }
    free(measured);
    free(order);
}

/* The kept run with the largest stall, if the stalls matter and there is room for another try; or NULL. */
static sample *run_to_retry(const candidate *e, size_t runs) {
    sample *worst = runs_of(e);
    double added = 0;
    if (!is_running(e) || e->is_rate_baseline || runs + e->outcome->set_aside == most_rounds(runs))
        return NULL;
    for (sample *x = runs_of(e); x < runs_of(e) + runs; x++) {
        added += x->stall / (double)runs;
        worst = x->stall > worst->stall ? x : worst;
    }
    return added > STALLS_THAT_MATTER ? worst : NULL;
}

/* An undisturbed retry takes the run's place, beside the ceiling and the rate baseline of its round. */
static void retry(batch *h, candidate *e, sample *stalled) {
    sample x = {0};
    for (size_t turn = 0; turn < stalled->turns && is_running(e); turn++)
        add_turn(&x, take_turn(h, e, h->step, false).sample);
    sample *set_aside = &runs_of(e)[h->options->runs + e->outcome->set_aside++];
    x.is_retry = true;
    x.round = stalled->round;
    x.ceiling_seconds = stalled->ceiling_seconds;
    x.rate_baseline_seconds = stalled->rate_baseline_seconds;
    if (x.preempted || x.seconds > e->stalled_above) {
        x.stall = stalled->stall;
        *set_aside = x;
    } else {
        *set_aside = *stalled;
        *stalled = x;
    }
}

/* Where whole rounds take too long to repeat, one cell's call is only a small part of one. */
static void retry_stalled_runs(batch *h, double deadline) {
    for (bool any = true; any;) {
        any = false;
        for (candidate *e = h->candidates; e < h->candidates + h->count && clock_now() < deadline; e++) {
            sample *stalled = run_to_retry(e, h->options->runs);
            if (stalled)
                retry(h, e, stalled);
            any = any || stalled;
        }
    }
}

void run_rounds(batch *h) {
    size_t runs = h->options->runs, count;
    rounds r = {h, .order = allocate(h->count + 1, sizeof *r.order),
                .state = hash_index(h->options->calls.seed, h->group->number)};
    cell_history *histories = allocate(h->count, sizeof *histories);
    double planned = 0, audited = 0, extra = EXTRA_SECONDS_A_RUN * (double)runs;
    while (r.done < runs) {
        double start = clock_now();
        if (any_is_watched(h) &&
            (r.done + 1 == runs || audited < AUDIT_SHARE * planned + AUDIT_SECONDS_A_RUN * (double)r.done))
            audit(h);
        double round_start = clock_now();
        run_round(&r);
        audited += round_start - start;
        planned += clock_now() - round_start;
        worker_progress(h->progress_from + h->progress_share * (double)r.done / (double)runs);
    }
    double last_start = clock_now() + extra - planned / (double)runs;
    for (;;) {
        count = gather_histories(h, histories);
        if (!find_stalls(histories, count, r.done, runs) || r.done == most_rounds(runs) ||
            clock_now() > last_start)
            break;
        run_round(&r);
    }
    keep_the_calmest(&r, histories, count);
    retry_stalled_runs(h, clock_now() + fmax(extra, RETRY_SHARE * planned));
    free(histories);
    free(r.order);
}
