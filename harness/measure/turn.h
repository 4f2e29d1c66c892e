/* A batch while it runs, and one candidate's turn in it: a call that is timed and judged. */
#pragma once

#include "measure/workspace.h"

typedef struct {
    const group *group;
    const run_options *options;
    const timing_mode *mode;
    workspace workspace;
    workspace rate_baseline_workspace; /* the arrays of the tuned variants' rate baselines, if any candidate
                                          has one */
    candidate *candidates;
    size_t count;
    cache_step step;
    double progress_from, progress_share;
} batch;

static inline bool is_running(const candidate *who) {
    return who->outcome->verdict == PENDING;
}

/* The kernels that come with isalab are trusted to do their work in every call. */
static inline bool is_watched(const candidate *who) {
    return is_users(who->cell->variant) && !who->is_rate_baseline;
}
bool any_is_watched(const batch *b);

/* A workspace for p that is yet to be opened, and that the batch's kernels can reach. */
workspace workspace_for(const batch *b, problem p, memory_mode memory);

/* Fills a workspace's inputs, works out the right answer, and sends them to where the kernels run. */
void load_inputs(const batch *b, workspace *w, dataset data);
/* The same for inputs that are there already: see arrays_change. */
bool load_changed_inputs(batch *b, uint32_t change);
/* The batch's own, unless they are that already. */
void load_own_inputs(batch *b, dataset data);

void give_verdict(candidate *who, verdict v, text why);
/* Tells the parent whose fault a crash or a hang would be, in the so many calls that come next. */
void announce_calls(const batch *b, const candidate *who, size_t calls);

/* A returned value is judged after every call. Output arrays cost as much to verify as to write, and are
 * verified only if `thorough`, or if there is a reason to doubt them. */
turn take_turn(batch *b, candidate *who, cache_step step, bool thorough);
