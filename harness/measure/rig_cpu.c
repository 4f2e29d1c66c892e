#include "measure/rig.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include <stdlib.h>

enum { LINE = 64 };

typedef struct {
    const rig *rig;
    const variant *variant;
    struct {
        arguments arguments;
        double result;
        char padding[2 * LINE]; /* threads must not write to one cache line */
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

static bool open_rig(rig *r, bool cold, text *why) {
    if (!arrays_open(&r->host, cold ? eviction_bytes() : 0, why) ||
        (cold && !pages_map(&r->eviction, eviction_bytes())))
        return false;
    if (cold)
        team_run(write_eviction_share, &r->eviction);
    return true;
}

static void close_rig(rig *r) {
    arrays_close(&r->host);
    pages_unmap(&r->eviction);
}

static void evict_share(void *argument, size_t thread, size_t threads) {
    const pages *buffer = &((team_call *)argument)->rig->eviction;
    const volatile char *share = buffer->start + buffer->bytes / threads * thread;
    for (size_t i = 0; i < buffer->bytes / threads; i += LINE)
        (void)share[i];
}

static void call_share(void *argument, size_t thread, size_t threads) {
    (void)threads;
    team_call *call = argument;
    call->threads[thread].result = cpu_call(call->variant, &call->threads[thread].arguments);
}

static double combined_result(const problem *p, const team_call *call) {
    double *results = allocate(team_size(), sizeof *results);
    for (size_t thread = 0; thread < team_size(); thread++)
        results[thread] = call->threads[thread].result;
    double result = p->workload->combine ? p->workload->combine(p, results, team_size()) : 0;
    free(results);
    return result;
}

static trial time_call(rig *r, entrant *e, cache_step step) {
    static team_job *const before[] = {[AS_IT_IS] = NULL, [WARM_UP] = call_share, [EVICT] = evict_share};
    const problem *p = &r->host.problem;
    team_call call = {r, e->cell->variant, allocate(team_size(), sizeof *call.threads)};
    for (size_t thread = 0; thread < team_size(); thread++)
        call.threads[thread].arguments = cpu_arguments(p, p->workload->split(p, thread, team_size()));

    size_t throttles = cpu_throttle_count();
    double seconds = team_time(before[step], call_share, &call, e->calls);
    trial t = {{seconds / (double)e->calls, e->calls, cpu_throttle_count() != throttles},
               combined_result(p, &call)};
    free(call.threads);
    return t;
}

static void poison_outputs(rig *r) {
    arrays_poison(&r->host);
}

const rig_operations cpu_rig = {
    .open = open_rig,
    .close = close_rig,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .batches = true,
};
