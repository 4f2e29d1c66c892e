/* Memory mode `host`: each pinned thread calls the kernel on its own share of the arrays. */
#include "measure/runner.h"

#include "base/alloc.h"
#include "measure/watch.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include <stdlib.h>

typedef struct {
    const runner *runner;
    const variant *variant;
    bool shielded;
    cache_step step;
    struct {
        arguments arguments;
        uint64_t result;
        size_t calls;
        char padding[2 * CACHE_LINE]; /* threads must not write to one cache line */
    } * threads;
} team_call;

static size_t cache_bytes(void) {
    return cpu_cache_capacity((int)team_size());
}

/* Caches do not replace strictly their oldest line, so reading once their size is not enough. */
static size_t eviction_bytes(void) {
    const size_t at_least = (size_t)64 << 20;
    return 2 * cache_bytes() > at_least ? 2 * cache_bytes() : at_least;
}

/* Pages that were never written all share one page of zeros, which would evict nothing. */
static void write_eviction_share(void *argument, size_t thread, size_t threads) {
    const pages *buffer = argument;
    memset(buffer->start + buffer->bytes / threads * thread, 1, buffer->bytes / threads);
}

static bool cooperates(const runner *r) {
    return r->host.problem.workload->calls->cooperate && team_size() > 1;
}

static bool open_runner(runner *r, bool cold, text *why) {
    if (!arrays_open(&r->host, cold ? eviction_bytes() : 0, why) ||
        (cold && !pages_map(&r->eviction, eviction_bytes())))
        return false;
    if (cold)
        team_run(write_eviction_share, &r->eviction);
    if (cooperates(r))
        r->shared = allocate(r->host.problem.workload->calls->shared_bytes(&r->host.problem, team_size()), 1);
    r->shields = allocate(team_size(), sizeof *r->shields);
    for (size_t thread = 0; thread < team_size(); thread++)
        if (!shield_open(&r->shields[thread]))
            return false;
    return true;
}

static void close_runner(runner *r) {
    arrays_close(&r->host);
    pages_unmap(&r->eviction);
    for (size_t thread = 0; r->shields && thread < team_size(); thread++)
        shield_close(&r->shields[thread]);
    free(r->shields);
    free(r->shared);
}

static uint64_t call_kernel(team_call *call, size_t thread) {
    arguments *a = &call->threads[thread].arguments;
    return call->shielded ? shield_call(&call->runner->shields[thread], call->variant, a)
                          : cpu_call(call->variant, a);
}

static uint64_t call_for_team(const team_member *c, const problem *p, span s) {
    team_call *call = c->harness;
    cpu_arguments(&call->threads[c->thread].arguments, call->variant, p, s);
    return call_kernel(call, c->thread);
}

static void call_share(void *argument, size_t thread, size_t threads) {
    team_call *call = argument;
    const problem *p = &call->runner->host.problem;
    if (!call->runner->shared || threads == 1) {
        call->threads[thread].result = call_kernel(call, thread);
        return;
    }
    team_member c = {
        thread,        threads, call->runner->calls + ++call->threads[thread].calls, call->runner->shared,
        call_for_team, call};
    call->threads[thread].result = p->workload->calls->cooperate(p, &c);
}

static void use_threads(void *argument, int count) {
    const team_call *call = argument;
    kernel_use_threads(call->variant, count);
}

/* A row must not claim threads that its kernel does not use. */
static bool admit(runner *r, candidate *e, text *why) {
    (void)r;
    const variant *v = e->cell->variant;
    if (!has_own_threads(v) || team_size() == 1)
        return true;
    team_stop();
    const char *refusal = kernel_use_threads(v, (int)team_size());
    if (refusal)
        *why = text_of("it cannot use %zu threads: %s", team_size(), refusal);
    kernel_use_threads(v, 1);
    team_start((int)team_size());
    return !refusal;
}

static void evict_share(const pages *buffer, size_t thread, size_t threads) {
    const volatile char *share = buffer->start + buffer->bytes / threads * thread;
    for (size_t i = 0; i < buffer->bytes / threads; i += CACHE_LINE)
        (void)share[i];
}

/* In place, the reset warms the cache. */
static void prepare_share(void *argument, size_t thread, size_t threads) {
    const team_call *call = argument;
    const problem *p = &call->runner->host.problem;
    if (is_reset(p))
        reset_share(p, split_of(p, thread, threads));
    if (thread == 0)
        spoil_spots(call->runner);
    if (call->step == EVICT)
        evict_share(&call->runner->eviction, thread, threads);
}

static void tidy_share(void *argument, size_t thread, size_t threads) {
    (void)argument, (void)thread, (void)threads;
    isa_tidy();
}

static uint64_t combined_result(const problem *p, const team_call *call) {
    uint64_t *results = allocate(team_size(), sizeof *results);
    for (size_t thread = 0; thread < team_size(); thread++)
        results[thread] = call->threads[thread].result;
    uint64_t result = element_sum(result_type(p), results, team_size());
    free(results);
    return result;
}

/* A lenient call starts from zeroed registers, and may stray a little outside its arrays. */
static void set_leniency(runner *r, bool lenient) {
    for (size_t thread = 0; thread < team_size(); thread++)
        r->shields[thread].zeroed = lenient ? EVERY_REGISTER : 0;
    for (size_t i = 0; i < array_count(r->host.problem.workload); i++)
        pages_set_margins(&r->host.memory[i], lenient);
}

/* The first call at each size is shielded too: a path for long arrays may break the convention. */
static trial time_call(runner *r, candidate *e, cache_step step) {
    const problem *p = &r->host.problem;
    const variant *v = e->cell->variant;
    bool lenient = e->outcome->lenient, is_new = !e->calls_made;
    size_t callers = has_own_threads(v) ? 1 : team_size();
    team_call call = {r, v, lenient || is_new, step, allocate(team_size(), sizeof *call.threads)};
    for (size_t thread = 0; thread < callers; thread++)
        cpu_arguments(&call.threads[thread].arguments, v, p, split_of(p, thread, callers));
    if (lenient)
        set_leniency(r, true);

    size_t throttles = cpu_throttle_count();
    team_timing timed = has_own_threads(v)
                            ? team_lend(prepare_share, call_share, use_threads, &call, e->warm_ups, e->calls)
                            : team_time(prepare_share, call_share, &call, e->warm_ups, e->calls);
    trial t = {{timed.seconds / (double)e->calls, e->calls, .throttled = cpu_throttle_count() != throttles,
                .preempted = timed.preempted},
               .result = combined_result(p, &call)};

    r->calls += call.threads[0].calls;
    if (lenient)
        set_leniency(r, false);
    for (size_t thread = 0; thread < callers && is_new && !lenient; thread++)
        shield_was_respected(&r->shields[thread], v, &call.threads[thread].arguments, &t.convention);
    if (v->role == ROLE_USER)
        team_run(tidy_share, NULL);
    free(call.threads);
    return t;
}

static double time_ceiling(runner *r, cache_step step) {
    const problem *p = &r->host.problem;
    team_call call = {r, .step = step};
    return ceiling_time(&r->ceiling, &(ceiling_setting){p, step == WARM_UP, prepare_share, &call});
}

static void poison_outputs(runner *r) {
    arrays_poison(&r->host);
}

const runner_operations cpu_runner = {
    .open = open_runner,
    .close = close_runner,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .time_ceiling = time_ceiling,
    .admit = admit,
    .repeats = true,
};
