/* Foresees a kernel's time at a size from its time on smaller ones. */
#include "measure/pace.h"

#include "base/alloc.h"
#include "measure/aside.h"
#include <math.h>
#include <stdlib.h>

/* A call may take so long, and a second more for so many bytes, so that a pass over arrays always may. */
static const double BASE_SECONDS = 1.5, SLOWEST_BYTES_PER_SECOND = 200e6;
/* A call that takes this share of its allowance is mostly work, and not starting threads or a launch. */
static const double TELLING_SHARE = 1.0 / 32;
/* How much slower than foreseen a first call may be, for the kernel to be timed all the same. */
static const double LEEWAY = 4;
static const double CALLS_IN_A_LIMIT = 4;
enum { FIRST_LAB_SIZE = 1 << 20 };

static double usual_allowance(const batch *b) {
    return fmax(BASE_SECONDS + (double)footprint(&b->group->problem) / SLOWEST_BYTES_PER_SECOND,
                b->options->calls.call_limit / CALLS_IN_A_LIMIT);
}

/* Two things are worth waiting for, as long as the call would not count as hung: a target, and optimised C
 * and the user's own at the lab's first size, without which it would have no speedups. */
static double allowance(const batch *b, const cell *c) {
    const problem *p = &b->group->problem;
    bool is_wanted =
        ((c->variant->role == ROLE_C || c->variant->role == ROLE_USER) && p->n <= FIRST_LAB_SIZE) ||
        c->has_target;
    return fmax(usual_allowance(b), is_wanted ? call_limit(&(call_options){0}, p) : 0);
}

static void skip(candidate *who, const char *verb, double seconds) {
    give_verdict(who, SKIP,
                 text_of("%s %s about %s a call; give --call-limit %.0f to time it", cell_text(who->cell).s,
                         verb, duration_text(seconds).s, ceil(2 * CALLS_IN_A_LIMIT * seconds)));
}

/* The first call of a process may load a library or a GPU's code. So a time that would cost the candidate its
 * place is taken twice. Returns whether it needs another step. */
static bool take_step(batch *aside, const batch *b, candidate *who, const problem *next) {
    double work = cost_of(&aside->workspace.host.problem).debug_seconds, allowed = allowance(b, who->cell);
    double to_whole = cost_of(&b->group->problem).debug_seconds / work, seconds = call_aside(aside, who);
    double too_long =
        fmax(allowed / to_whole, allowed * fmin(TELLING_SHARE, work / cost_of(next).debug_seconds));
    if (seconds > too_long && is_running(who))
        seconds = fmin(seconds, call_aside(aside, who));
    if (seconds > too_long && is_running(who))
        skip(who, "would take", seconds * to_whole);
    who->expected_seconds = fmin(allowed, seconds * to_whole);
    return is_running(who) && seconds * to_whole > allowed / LEEWAY;
}

/* False if no candidate needs another. */
static bool take_steps(const batch *b, size_t halvings, bool is_foreseen[]) {
    const problem *whole = &b->workspace.host.problem, next = halved(whole, halvings - 1);
    batch aside = batch_beside(b, halved(whole, halvings));
    bool is_open = aside.mode->open(&aside.workspace, false, &(text){""}), any = false;
    if (is_open)
        load_inputs(&aside, &aside.workspace, first_data(whole->workload));
    for (size_t i = 0; i < b->count && is_open; i++) {
        candidate *who = &b->candidates[i];
        is_foreseen[i] = is_foreseen[i] || who->is_rate_baseline || !take_step(&aside, b, who, &next);
        any = any || !is_foreseen[i];
    }
    aside.mode->close(&aside.workspace);
    return any;
}

bool skip_the_slow(batch *b) {
    const problem *p = &b->group->problem;
    if (cost_of(p).debug_seconds < usual_allowance(b) / LEEWAY)
        return true;
    bool *is_foreseen = allocate(b->count, sizeof *is_foreseen);
    for (size_t halvings = halvings_until_quick(p); halvings && take_steps(b, halvings, is_foreseen);)
        halvings--;
    free(is_foreseen);
    bool any = false;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        any = any || is_running(who);
    return any;
}

void skip_if_slow(const batch *b, candidate *who) {
    double limit = LEEWAY * allowance(b, who->cell);
    if (who->expected_seconds > 0 && is_running(who) && who->fastest_seconds > limit)
        skip(who, "takes", who->fastest_seconds);
}
