/* Times the candidates in shuffled rounds, and measures again where the machine stalled. */
#include "measure/rounds.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "measure/audit.h"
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

static sample *runs_of(const candidate *who) {
    return who->outcome->samples + 1;
}

static double take_ceilings_turn(batch *b) {
    return b->options->no_ceilings || !b->mode->time_ceiling || !useful_bytes(&b->workspace.host.problem)
               ? 0
               : b->mode->time_ceiling(&b->workspace, b->step);
}

/* A mean, since a median would hide a kernel that is slow every few calls. Preempted turns count only if
 * there are no others. */
static void add_turn(sample *run, sample taken) {
    if (!run->turns || (run->preempted && !taken.preempted)) {
        *run = taken;
        run->turns = 1;
    } else if (run->preempted == taken.preempted) {
        double weight = 1 / (double)++run->turns;
        run->seconds += weight * (taken.seconds - run->seconds);
        run->bare_seconds += weight * (taken.bare_seconds - run->bare_seconds);
        for (size_t i = 0; i < MOST_STEPS; i++)
            run->steps[i] += weight * (taken.steps[i] - run->steps[i]);
        run->calls += taken.calls;
        run->throttled = run->throttled || taken.throttled;
    }
}

/* Each turn has a new order, so that drift, and what the last kernel left in the cache, hit all alike.
 * Returns the ceiling's time. */
static double give_each_a_turn(rounds *r, bool thorough) {
    batch *b = r->batch;
    double ceiling = 0;
    shuffle(r->order, b->count + 1, &r->state);
    for (const size_t *i = r->order; i <= r->order + b->count; i++)
        if (*i == b->count)
            ceiling = take_ceilings_turn(b);
        else if (is_running(&b->candidates[*i]))
            add_turn(&runs_of(&b->candidates[*i])[r->done],
                     take_turn(b, &b->candidates[*i], b->step, thorough).sample);
    return ceiling;
}

static void run_round(rounds *r) {
    batch *b = r->batch;
    size_t turns = 1, most_turns = is_end_to_end(b->workspace.memory) ? 1 : b->group->most_turns;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        runs_of(who)[r->done].turns = 0; /* a worker that crashed may have left some */
    double start = clock_now(), ceiling = give_each_a_turn(r, r->done + 1 == b->options->runs);
    for (; turns < most_turns && clock_now() < start + SHORT_ROUND_SECONDS; turns++)
        ceiling += give_each_a_turn(r, false);
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++) {
        sample *x = &runs_of(who)[r->done];
        x->round = r->done + 1;
        x->ceiling_seconds = ceiling / (double)turns;
        if (who->is_rate_baseline && is_running(who))
            runs_of(who - 1)[r->done].rate_baseline_seconds = x->seconds;
    }
    r->done++;
}

/* Of the candidates that have not failed. */
static size_t gather_histories(const batch *b, cell_history histories[]) {
    size_t count = 0;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        if (is_running(who))
            histories[count++] = (cell_history){.runs = runs_of(who)};
    return count;
}

static void keep_the_calmest(const rounds *r, const cell_history histories[], size_t count) {
    const batch *b = r->batch;
    size_t *order = allocate(r->done, sizeof *order);
    sample *measured = allocate(r->done, sizeof *measured);
    choose_rounds(histories, count, r->done, b->options->runs, order);
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++) {
        if (!is_running(who))
            continue;
        memcpy(measured, runs_of(who), r->done * sizeof *measured);
        for (size_t i = 0; i < r->done; i++)
            runs_of(who)[i] = measured[order[i]];
        who->outcome->set_aside = r->done - b->options->runs;
        who->outcome->periodic = histories->periodic;
        who->stalled_above = histories++->limit;
    }
    free(measured);
    free(order);
}

/* The kept run with the largest stall, if the stalls matter and there is room for another try; or NULL. */
static sample *run_to_retry(const candidate *who, size_t runs) {
    sample *worst = runs_of(who);
    double added = 0;
    if (!is_running(who) || who->is_rate_baseline || runs + who->outcome->set_aside == most_rounds(runs))
        return NULL;
    for (sample *x = runs_of(who); x < runs_of(who) + runs; x++) {
        added += x->stall / (double)runs;
        worst = x->stall > worst->stall ? x : worst;
    }
    return added > STALLS_THAT_MATTER ? worst : NULL;
}

/* An undisturbed retry takes the run's place, beside the ceiling and the rate baseline of its round. */
static void retry(batch *b, candidate *who, sample *stalled) {
    sample x = {0};
    for (size_t i = 0; i < stalled->turns && is_running(who); i++)
        add_turn(&x, take_turn(b, who, b->step, false).sample);
    sample *set_aside = &runs_of(who)[b->options->runs + who->outcome->set_aside++];
    x.is_retry = true;
    x.round = stalled->round;
    x.ceiling_seconds = stalled->ceiling_seconds;
    x.rate_baseline_seconds = stalled->rate_baseline_seconds;
    if (x.preempted || x.seconds > who->stalled_above) {
        x.stall = stalled->stall;
        *set_aside = x;
    } else {
        *set_aside = *stalled;
        *stalled = x;
    }
}

/* Where whole rounds take too long to repeat, one cell's call is only a small part of one. */
static void retry_stalled_runs(batch *b, double deadline) {
    for (bool any = true; any;) {
        any = false;
        for (candidate *who = b->candidates; who < b->candidates + b->count && clock_now() < deadline;
             who++) {
            sample *stalled = run_to_retry(who, b->options->runs);
            if (stalled)
                retry(b, who, stalled);
            any = any || stalled;
        }
    }
}

void run_rounds(batch *b) {
    size_t runs = b->options->runs, count;
    rounds r = {b, .order = allocate(b->count + 1, sizeof *r.order),
                .state = hash_index(b->options->calls.seed, b->group->number)};
    cell_history *histories = allocate(b->count, sizeof *histories);
    double planned = 0, audited = 0, extra = EXTRA_SECONDS_A_RUN * (double)runs;
    while (r.done < runs) {
        double start = clock_now();
        if (any_is_watched(b) &&
            (r.done + 1 == runs || audited < AUDIT_SHARE * planned + AUDIT_SECONDS_A_RUN * (double)r.done))
            audit(b);
        double round_start = clock_now();
        run_round(&r);
        audited += round_start - start;
        planned += clock_now() - round_start;
        worker_progress(b->progress_from + b->progress_share * (double)r.done / (double)runs);
    }
    double last_start = clock_now() + extra - planned / (double)runs;
    for (;;) {
        count = gather_histories(b, histories);
        if (!find_stalls(histories, count, r.done, runs) || r.done == most_rounds(runs) ||
            clock_now() > last_start)
            break;
        run_round(&r);
    }
    keep_the_calmest(&r, histories, count);
    retry_stalled_runs(b, clock_now() + fmax(extra, RETRY_SHARE * planned));
    free(histories);
    free(r.order);
}
