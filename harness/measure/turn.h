/* A batch while it runs, and one candidate's turn in it: a call that is timed and judged. */
#pragma once

#include "measure/runner.h"

typedef struct {
    const group *group;
    const run_options *options;
    const runner_operations *operations;
    runner runner;
    runner
        rate_baseline_runner; /* the arrays of the tuned variants' rate baselines, if any candidate has one */
    candidate *candidates;
    size_t count;
    cache_step step;
    double progress_from, progress_share;
} batch;

static inline bool is_running(const candidate *e) {
    return e->outcome->verdict == PENDING;
}

/* The kernels that come with isalab are trusted to do their work in every call. */
static inline bool is_watched(const candidate *e) {
    return is_users(e->cell->variant) && !e->is_rate_baseline;
}
bool any_is_watched(const batch *h);

/* Fills a runner's inputs, works out the right answer, and sends them to where the kernels run. */
void load_inputs(const batch *h, runner *r, dataset data);
/* The same for inputs that are there already: see arrays_change. */
bool load_changed_inputs(batch *h, uint32_t change);
/* The batch's own, unless they are that already. */
void load_own_inputs(batch *h, dataset data);

void give_verdict(candidate *e, verdict v, text why);
/* Tells the parent whose fault a crash or a hang would be. */
void announce_call(const batch *h, const candidate *e);

/* A returned value is judged after every call. Output arrays cost as much to verify as to write, and are
 * verified only if `thorough`, or if there is a reason to doubt them. */
trial take_turn(batch *h, candidate *e, cache_step step, bool thorough);
