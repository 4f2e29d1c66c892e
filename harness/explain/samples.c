/* Follows a call on the largest arrays for a short stretch now and then, on one thread and on several. */
#include "explain/subject.h"

#include "base/alloc.h"
#include "explain/observe.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include "platform/worker.h"
#include <math.h>
#include <sys/param.h>

/* A window must be long enough for a block of 64 rows to come back to its lines. */
enum { WINDOWS = 6, STEPS_A_WINDOW = 2000, MOST_THREADS = 4 };

static array_map map_of(const struct workbench *w) {
    const problem *p = &w->host.problem;
    array_map map = {.count = kernel_array_count(p->workload)};
    for (size_t i = 0; i < map.count; i++)
        map.arrays[i] = (struct named_array){
            p->workload->arrays[i].name,
            (uintptr_t)w->call.request.arrays[i].start + arrays_offset(&w->host, i), bytes_of(p, i)};
    return map;
}

trace follow_at(subject *s, data_level at, following what) {
    struct workbench *w = &s->at[at];
    reset_outputs(&w->host.problem);
    worker_calling(0, 2 * call_limit(&(call_options){0}, &w->host.problem) + s->options->call_limit);
    trace t = trace_call(&s->kernel, &w->call.arguments->list, what);
    worker_returned();
    return t;
}

/* The windows are spread over the first part of the call, which may well be quicker this time. */
static trace sample(subject *s, data_level at, double seconds) {
    return follow_at(s, at,
                     (following){.windows = WINDOWS * team_size(), STEPS_A_WINDOW, 0.7 * seconds / WINDOWS});
}

static double usual_seconds(const subject *s, data_level at) {
    const double *f = s->profile->figures;
    return f[CYCLES + at] * work_of(s, &s->at[at].host.problem) / f[CLOCK_GHZ] * 1e-9;
}

/* For each time that the instruction at pc ran. */
static double chain_an_iteration(const trace *t, uintptr_t pc, const double latencies[]) {
    return longest_chain(t, latencies) / (double)site_at(t, pc)->line.count;
}

/* A tuned kernel may have another path for long arrays. */
static void compare_loops(profile *p, const trace *t, const trace *in_l1, const double latencies[]) {
    bool prefetches = false, is_non_temporal = false, shares_the_loop = false;
    uintptr_t shared = 0; /* an instruction that both run in most iterations */
    for (const site *at = t->sites; at < t->sites + t->site_count; at++) {
        const site *before = at->is_hot ? site_at(in_l1, at->pc) : NULL;
        prefetches = prefetches || at->decoded.is_prefetch;
        is_non_temporal = is_non_temporal || at->decoded.is_non_temporal;
        shares_the_loop = shares_the_loop || (before && before->is_hot);
        if (before && 2 * before->line.count > in_l1->iterations && 2 * at->line.count > t->iterations)
            shared = at->pc;
    }
    const char *const words[] = {prefetches ? PREFETCHES : NULL, is_non_temporal ? NON_TEMPORAL : NULL,
                                 shares_the_loop ? NULL : ANOTHER_LOOP};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i])
            text_join(&p->words[ON_LONG_ARRAYS], " ", words[i]);
    if (shared)
        p->figures[LONG_CHAIN_CYCLES] = p->figures[CHAIN_CYCLES] * chain_an_iteration(t, shared, latencies) /
                                        chain_an_iteration(in_l1, shared, latencies);
}

void sample_large_arrays(subject *s, const trace *in_l1, const double latencies[]) {
    const data_level at = last_level(s->profile);
    const array_map map = map_of(&s->at[at]);
    trace t = sample(s, at, usual_seconds(s, at));
    if (t.step_count && trace_decode(&t, true, &(text){""})) {
        compare_loops(s->profile, &t, in_l1, latencies);
        observe_patterns(s->profile, &t, &map);
    }
    trace_free(&t);
}

void sample_on_threads(subject *s) {
    const data_level at = last_level(s->profile);
    struct workbench *w = &s->at[at];
    const int threads = MIN(cpu_cores(), MOST_THREADS);
    if (threads < 2 || !team_start(threads))
        return;
    cpu_call_free(&w->call);
    w->call = cpu_call_plan(&s->kernel, &w->host, EVERY_REGISTER);
    const double seconds = fmin(seconds_of_call(s, at), seconds_of_call(s, at));
    const array_map map = map_of(w);
    s->profile->figures[THREADS_TRIED] = threads;
    s->profile->figures[THREAD_SPEEDUP] = usual_seconds(s, at) / seconds;
    trace t = sample(s, at, fmin(seconds, usual_seconds(s, at) / threads));
    if (trace_decode(&t, true, &(text){""}))
        observe_false_sharing(s->profile, &t, &map);
    trace_free(&t);
}
