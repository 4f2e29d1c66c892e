/* Memory mode `host`: each pinned thread calls the kernel on its own share of the arrays. */
#include "measure/workspace.h"

#include "calling/convention.h"
#include "measure/cpu_call.h"
#include "measure/witness.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include <math.h>
#include <time.h>

static size_t cache_bytes(const workspace *w) {
    (void)w;
    return cpu_cache_capacity((int)team_size());
}

/* Pages that were never written all share one page of zeros, which would evict nothing. */
static void write_eviction_share(void *argument, size_t thread, size_t threads) {
    const pages *buffer = argument;
    memset(buffer->start + buffer->bytes / threads * thread, 1, buffer->bytes / threads);
}

/* Caches do not replace strictly their oldest line, so reading once their size is not enough. */
static bool open_workspace(workspace *w, bool cold, text *why) {
    const size_t at_least = (size_t)64 << 20,
                 eviction = 2 * cache_bytes(w) > at_least ? 2 * cache_bytes(w) : at_least;
    if (!arrays_open(&w->host, cold ? eviction : 0, why) ||
        (cold && !arrays_map_beside(&w->host, &w->eviction, eviction, false)))
        return false;
    if (cold)
        team_run(write_eviction_share, &w->eviction);
    return true;
}

static void close_workspace(workspace *w) {
    arrays_close(&w->host);
    unmap_everywhere(&w->eviction);
}

/* A row must not claim threads that its kernel does not use. */
static bool admit(workspace *w, candidate *who, text *why) {
    (void)w;
    text refusal;
    if (!has_own_threads(who->cell->variant) || team_size() == 1)
        return true;
    const bool can = kernel_use_threads(&who->kernel, (int)team_size(), 0, &refusal);
    *why = text_of("it cannot use %zu threads: %s", team_size(), refusal.s);
    kernel_use_threads(&who->kernel, 1, 0, &refusal);
    team_ensure((int)team_size());
    return can;
}

/* Adds what is to come before each call, beside its resets. */
static void add_preparation(cpu_call *call, const workspace *w, cache_step step) {
    timing_request *request = &call->request;
    if (step == EVICT)
        request->eviction = view_of_pages(call->kernel->runner, &w->eviction, true);
    for (; request->spot_count < w->spot_count; request->spot_count++) {
        const size_t i = request->spot_count, array = w->spot_arrays[i];
        request->spots[i] = w->spots[i];
        request->spots[i].place =
            request->arrays[array].start + (w->spots[i].place - w->host.memory[array].start);
    }
}

/* The first call at each size is shielded too: a path for long arrays may break the convention. */
static cpu_call plan_call(const workspace *w, const candidate *who) {
    const bool lenient = who->outcome->lenient;
    cpu_call call = cpu_call_plan(&who->kernel, &w->host, lenient ? EVERY_REGISTER : 0);
    call.request.is_lenient = lenient;
    call.request.is_shielded = lenient || !who->calls_made;
    call.request.tidies = who->cell->variant->role == ROLE_USER;
    return call;
}

typedef struct {
    double (*run)(void);
    double rates[CPU_SETSIZE];
} bare_run;

/* The first run wakes the unit. */
static void run_bare(void *argument, size_t thread, size_t threads) {
    (void)threads;
    bare_run *b = argument;
    b->run();
    const double start = clock_now(), operations = b->run();
    b->rates[thread] = operations / (clock_now() - start);
}

/* What a call would take if the kernel's own unit did nothing else, at the rate that it has just now. */
static double bare_seconds(const workspace *w, const candidate *who) {
    if (who->kernel.runner || !who->cell->variant->declared->bare)
        return 0;
    bare_run b = {who->cell->variant->declared->bare, {0}};
    double rate = 0;
    team_run(run_bare, &b);
    for (size_t i = 0; i < team_size(); i++)
        rate += b.rates[i];
    return cost_of(&w->host.problem).flops / rate;
}

static turn time_call(workspace *w, candidate *who, cache_step step) {
    cpu_call call = plan_call(w, who);
    call.request.warm_ups = who->warm_ups;
    call.request.calls = who->calls;
    add_preparation(&call, w, step);
    const size_t throttles = cpu_throttle_count();
    const double bare_before = bare_seconds(w, who);
    cpu_call_make(&call);
    const timing_reply *timed = call.reply;
    turn t = {{timed->seconds / (double)who->calls, who->calls,
               .throttled = cpu_throttle_count() != throttles, .preempted = timed->preempted,
               .bare_seconds = fmax(bare_before, bare_seconds(w, who))},
              .result = cpu_call_result(&call, &w->host.problem)};
    for (size_t i = 0; i < call.callers && !who->calls_made && !who->outcome->lenient; i++)
        convention_was_kept(who->cell->variant, &call.arguments[i], &timed->threads[i], &t.convention);
    witness_turn(who, who->warm_ups + who->calls, timed->start, timed->seconds, &t.convention);
    cpu_call_free(&call);
    return t;
}

/* What the resets before so many calls take, found by doing them here, with a quarter added for noise. Time
 * for which the judge was preempted must not count, or a false time could hide in it. */
static double seconds_of_resets(const workspace *w, const candidate *who, const timing_request *like) {
    const size_t threads = team_size();
    cpu_call idle = cpu_call_plan_idle(who->cell->variant, &w->host);
    idle.request.threads = like->threads;
    idle.request.warm_ups = like->warm_ups;
    const double start = clock_now(), used = (double)clock();
    cpu_call_make(&idle);
    const double seconds = fmin(clock_now() - start, ((double)clock() - used) / CLOCKS_PER_SEC);
    team_ensure((int)threads);
    cpu_call_free(&idle);
    return 1.25 * seconds;
}

/* A call on reset arrays cannot be repeated, so all but the last are warm-ups, each with its reset. A busy
 * machine lengthens the wait, but not the CPU time of a runner with one thread. */
static witnessed_call witness(workspace *w, candidate *who, size_t calls, bool alone) {
    const runner *r = who->kernel.runner;
    cpu_call call = plan_call(w, who);
    const double shares = alone && call.request.has_own_threads ? (double)team_size() : 1;
    call.request.threads = alone ? 1 : team_size();
    call.request.calls = is_reset(&w->host.problem) ? 1 : calls;
    call.request.warm_ups = calls - call.request.calls;
    const double resets = call.request.warm_ups ? seconds_of_resets(w, who, &call.request) : 0;
    const double used = runner_cpu_seconds(r);
    cpu_call_make(&call);
    const double waited = fmin(r->answered_at - r->asked_at, runner_cpu_seconds(r) - used);
    const witnessed_call seen = {(waited - resets) / (double)calls / shares,
                                 call.reply->seconds / (double)call.request.calls / shares};
    cpu_call_free(&call);
    return seen;
}

static double time_ceiling(workspace *w, cache_step step) {
    cpu_call idle = cpu_call_plan_idle(NULL, &w->host);
    add_preparation(&idle, w, step);
    runner_message preparation = cpu_call_message(&idle);
    const double seconds = ceiling_time(
        &w->ceiling, &(ceiling_setting){&w->host.problem, step == WARM_UP, prepare_share, &preparation});
    cpu_call_free(&idle);
    return seconds;
}

static void poison_outputs(workspace *w) {
    arrays_poison(&w->host);
}

const timing_mode host_mode = {
    .open = open_workspace,
    .close = close_workspace,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .time_ceiling = time_ceiling,
    .admit = admit,
    .witness = witness,
    .repeats = true,
};
