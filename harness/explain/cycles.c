/* Times in cycles of the core's own clock. No counter is read: a chain of additions, one a cycle, is timed
 * between the kernel's calls, and so at the frequency that the kernel leaves. */
#include "explain/subject.h"

#include "base/stats.h"
#include "explain/observe.h"
#include "platform/clock.h"
#include "platform/worker.h"
#include <math.h>

/* Each round times every level, so that a busy spell of the machine slows them all. */
enum { ROUNDS = 3, SAMPLES_A_ROUND = 101, CHAIN_TRIES = 9 };
static const double SAMPLE_SECONDS = 20e-6, LEVEL_SECONDS = 0.004, LONGEST_ROUND = 0.25;
/* A call that is longer than this needs no warm-up, and is timed only once. */
static const double LONG_CALL = 0.08;

/* The fence keeps one call from overlapping the next, which would hide a chain. Time for which another
 * program had the core does not count: long calls would seem to wait for memory. */
static double seconds_of_calls(subject *s, data_level at, bool is_idle, size_t calls) {
    cpu_call *call = &s->at[at].call;
    call->request.is_fenced = true;
    call->request.is_idle = is_idle;
    call->request.calls = calls;
    call->request.warm_ups = at == IN_L1; /* the request itself has passed through that cache */
    worker_calling(0, call_limit(s->options, &s->at[at].host.problem));
    cpu_call_make(call);
    worker_returned();
    return fmin(call->reply->seconds, team_size() > 1 ? HUGE_VAL : call->reply->running) / (double)calls;
}

double seconds_of_call(subject *s, data_level at) {
    return seconds_of_calls(s, at, false, 1);
}

static double seconds_a_link(operation kind) {
    double start = clock_now();
    size_t links = isa_run_chain(kind);
    return links ? (clock_now() - start) / (double)links : 0;
}

double cycles_of_hazard(hazard kind, const instruction *like) {
    double each = HUGE_VAL, cycle = HUGE_VAL;
    for (int try = 0; try < CHAIN_TRIES; try++) {
        const double start = clock_now(), count = (double)isa_run_hazard(kind, like);
        each = fmin(each, count > 0 ? (clock_now() - start) / count : 0);
        cycle = fmin(cycle, seconds_a_link(OP_SIMPLE));
    }
    return each / cycle;
}

void measure_latencies(double latencies[OPERATION_COUNT]) {
    for (operation kind = 0; kind < OPERATION_COUNT; kind++) {
        double link = HUGE_VAL, cycle = HUGE_VAL;
        for (int try = 0; try < CHAIN_TRIES; try++) {
            link = fmin(link, seconds_a_link(kind));
            cycle = fmin(cycle, seconds_a_link(OP_SIMPLE));
        }
        latencies[kind] = link / cycle;
    }
}

double work_of(const subject *s, const problem *p) {
    if (!s->work_grows)
        return (double)p->n;
    return cost_of(p).debug_seconds / cost_of(&s->standard).debug_seconds * (double)s->standard.n;
}

typedef struct {
    double values[ROUNDS * SAMPLES_A_ROUND];
    size_t count;
} readings;

/* Whatever else the machine does can only add time. */
static double usual_of(const readings *r) {
    return summarise(r->values, r->count).lower_quartile;
}

/* The first call fetches the arrays into the level's cache. A call on reset arrays cannot be repeated. */
static void time_level(subject *s, data_level at, readings *times, readings *cycle) {
    size_t calls = 1;
    if (s->at[at].first_seconds > LONG_CALL) {
        times->values[times->count++] = s->at[at].first_seconds;
        return;
    }
    if (at < IN_MEMORY && seconds_of_call(s, at) < SAMPLE_SECONDS && !is_reset(&s->at[at].host.problem))
        calls = (size_t)ceil(SAMPLE_SECONDS / fmax(seconds_of_call(s, at), clock_step()));
    double end = clock_now() + LEVEL_SECONDS;
    for (int sample = 0; sample < SAMPLES_A_ROUND && (!sample || clock_now() < end); sample++) {
        double seconds = seconds_of_calls(s, at, false, calls);
        times->values[times->count++] =
            at == IN_L1 ? seconds - seconds_of_calls(s, at, true, calls) : seconds;
        if (at == IN_L1)
            cycle->values[cycle->count++] = seconds_a_link(OP_SIMPLE);
    }
}

void measure_cycles(subject *s) {
    readings times[LEVEL_COUNT] = {0}, cycle = {0};
    for (int round = 0; round < ROUNDS; round++) {
        double start = clock_now();
        for (data_level at = IN_L1; at < LEVEL_COUNT; at++)
            if (s->at[at].is_open)
                time_level(s, at, &times[at], &cycle);
        if (clock_now() - start > LONGEST_ROUND)
            break;
    }
    double *figures = s->profile->figures, a_cycle = summarise(cycle.values, cycle.count).min;
    figures[CLOCK_GHZ] = 1e-9 / a_cycle;
    for (data_level at = IN_L1; at < LEVEL_COUNT; at++) {
        const problem *p = &s->at[at].host.problem;
        if (!s->at[at].is_open)
            continue;
        figures[CYCLES + at] = fmax(usual_of(&times[at]) / a_cycle, 1) / work_of(s, p);
        figures[LARGEST_N] = (double)p->n;
    }
}
