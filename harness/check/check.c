#include "check/check.h"

#include "base/alloc.h"
#include "check/sweep.h"
#include "platform/worker.h"
#include "registry/call.h"

const char *const verdict_names[] = {"PENDING", "PASS", "FAIL", "SKIP"};

/* Far slower than a debug build on any machine with the memory for the problem. */
static const double BASE_SECONDS = 10, SLOWEST_BYTES_PER_SECOND = 20e6;

double call_limit(const call_options *options, const problem *p) {
    return options->call_limit > 0 ? options->call_limit
                                   : BASE_SECONDS + (double)footprint(p) / SLOWEST_BYTES_PER_SECOND;
}

size_t block_size_count(const variant *v, const call_options *options) {
    return v->block && options->block_count ? options->block_count : 1;
}

int block_size_at(const variant *v, const call_options *options, size_t index) {
    return v->block && options->block_count ? options->blocks[index] : v->block;
}

typedef struct {
    const bool *chosen;
    const call_options *options;
    check_result *results; /* shared with the parent */
} check_job;

static bool is_pending(const check_job *job, size_t i) {
    return job->chosen[i] && job->results[i].verdict == PENDING;
}

static void check_pending(void *argument) {
    const check_job *job = argument;
    for (size_t i = 0; i < variant_count(); i++) {
        check_result *result = &job->results[i];
        text note;
        if (!is_pending(job, i))
            continue;
        if (kernel_load(variant_at(i), &note)) {
            result->library = note;
            result->verdict = sweep(variant_at(i), job->options, &result->reason);
        } else {
            *result = (check_result){SKIP, .reason = note};
        }
    }
}

/* A worker that dies was on the first pending kernel. That one fails, and a new worker goes on from there. */
check_result *check_variants(const bool chosen[], const call_options *options) {
    size_t bytes = variant_count() * sizeof(check_result);
    check_job job = {chosen, options, shared_allocate(bytes)};
    size_t next = 0;
    for (worker_end end; !(end = worker_run(check_pending, &job, NULL)).finished;) {
        while (next < variant_count() && !is_pending(&job, next))
            next++;
        if (next == variant_count())
            break;
        job.results[next].verdict = FAIL;
        job.results[next].reason = end.suspect == NO_SUSPECT ? text_of("the worker %s", end.why.s)
                                                             : text_of("at n = %zu, %s", end.n, end.why.s);
    }
    check_result *results = memcpy(allocate(bytes, 1), job.results, bytes);
    shared_free(job.results, bytes);
    return results;
}
