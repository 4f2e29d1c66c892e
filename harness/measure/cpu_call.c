/* Shares a problem out among the team's threads, in the addresses of the kernel's runner. */
#include "measure/cpu_call.h"

#include "base/alloc.h"
#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)MAX_ARRAYS <= (int)MOST_TIMED_ARRAYS, "a runner has room for any problem");

static void plan_resets(thread_share *share, const problem *p, void *const arrays[], span s) {
    for (size_t i = 0; i < array_count(p->workload); i++) {
        if (reset_source(p, i) == NOT_RESET)
            continue;
        const span bytes = array_share_in_bytes(p, i, s);
        share->resets[share->reset_count++] = (reset){
            (char *)arrays[i] + bytes.first, (char *)arrays[reset_source(p, i)] + bytes.first, bytes.count};
    }
}

static void plan_cooperation(timing_request *request, const variant *v, const problem *p,
                             void *const arrays[]) {
    arguments whole;
    arrange_arguments(&whole, v, p, arrays, whole_span(p));
    memcpy(request->whole, whole.made, MAX_PARAMETERS * sizeof *whole.made);
    snprintf(request->cooperation, sizeof request->cooperation, "%s", p->workload->name);
    request->is_float = is_float(p->type);
}

cpu_call cpu_call_plan(const open_kernel *k, const host_arrays *host, register_set zeroed) {
    const problem *p = &host->problem;
    const variant *v = k->variant;
    const size_t threads = team_size();
    void *arrays[MAX_ARRAYS] = {0};
    cpu_call call = {k,
                     {k->handle.declared, threads, .calls = 1},
                     allocate(threads, sizeof *call.shares),
                     !v                   ? 0
                     : has_own_threads(v) ? 1
                                          : threads,
                     allocate(threads, sizeof *call.arguments),
                     allocate(1, sizeof *call.reply + threads * sizeof *call.reply->threads)};
    for (size_t i = 0; i < array_count(p->workload); i++) {
        call.request.arrays[i] = view_of_pages(k->runner, &host->memory[i], true);
        arrays[i] = call.request.arrays[i].start + arrays_offset(host, i);
    }
    for (size_t i = 0; i < threads; i++)
        plan_resets(&call.shares[i], p, arrays, split_of(p, i, threads));
    for (size_t i = 0; i < call.callers; i++) {
        arrange_arguments(&call.arguments[i], v, p, arrays, split_of(p, i, call.callers));
        add_garbage(&call.arguments[i], v, zeroed);
        call.shares[i].arguments = call.arguments[i].list;
    }
    if (call.callers > 1 && p->workload->calls->cooperates)
        plan_cooperation(&call.request, v, p, arrays);
    call.request.has_own_threads = v && has_own_threads(v);
    return call;
}

cpu_call cpu_call_plan_idle(const variant *v, const host_arrays *host) {
    static const isalab_variant no_options;
    static const open_kernel nothing = {.handle.declared = &no_options};
    cpu_call call = cpu_call_plan(&nothing, host, 0);
    call.request.is_idle = true;
    call.request.has_own_threads = v && has_own_threads(v);
    return call;
}

void cpu_call_free(cpu_call *call) {
    free(call->shares);
    free(call->arguments);
    free(call->reply);
}

runner_message cpu_call_message(const cpu_call *call) {
    const size_t threads = call->request.threads;
    return (runner_message){
        TIME_CALLS,           REQUEST(&call->request),
        .reply = call->reply, sizeof *call->reply + threads * sizeof *call->reply->threads,
        call->shares,         threads * sizeof *call->shares};
}

static void send_call(void *argument) {
    const cpu_call *call = argument;
    const runner_message m = cpu_call_message(call);
    ask(call->kernel->runner, &m);
}

void cpu_call_make(cpu_call *call) {
    if (call->kernel->runner)
        team_sleep_during(send_call, call);
    else
        send_call(call);
}

uint64_t cpu_call_result(const cpu_call *call, const problem *p) {
    uint64_t *results = allocate(call->callers, sizeof *results);
    for (size_t i = 0; i < call->callers; i++)
        results[i] =
            result_of_call(call->kernel->variant, &call->arguments[i], call->reply->threads[i].result);
    const uint64_t result = element_sum(result_type(p), results, call->callers);
    free(results);
    return result;
}
