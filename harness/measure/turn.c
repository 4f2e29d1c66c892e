/* Loads the inputs of a batch, and gives a candidate one timed and judged turn. */
#include "measure/turn.h"

#include "check/answer.h"
#include "measure/spots.h"
#include "platform/worker.h"
#include <math.h>

bool any_is_watched(const batch *b) {
    bool any = false;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        any = any || (is_running(who) && is_watched(who));
    return any;
}

workspace workspace_for(const batch *b, problem p, memory_mode memory) {
    const open_kernel *first = &b->candidates->kernel;
    workspace w = {.host.problem = p,
                   .memory = memory,
                   .device = p.on_gpu ? first->runner : NULL,
                   .l2_bytes = first->l2_bytes};
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        w.host.is_shared = w.host.is_shared || (who->kernel.runner && !p.on_gpu);
    return w;
}

static void announce_reference(const batch *b, const workspace *w) {
    const problem *p = &w->host.problem;
    const double most_calls = 30; /* on all the twins of the data */
    worker_calling(THE_REFERENCE, MOST_JUDGING_CALLS * call_limit(&(call_options){0}, p) +
                                      b->options->calls.call_limit + most_calls * cost_of(p).debug_seconds);
}

static void send_inputs(const batch *b, workspace *w) {
    worker_returned();
    if (b->mode->send_inputs)
        b->mode->send_inputs(w);
}

void load_inputs(const batch *b, workspace *w, dataset data) {
    announce_reference(b, w);
    arrays_fill(&w->host, data);
    send_inputs(b, w);
}

bool load_changed_inputs(batch *b, uint32_t change) {
    announce_reference(b, &b->workspace);
    bool has_answer = arrays_change(&b->workspace.host, change);
    send_inputs(b, &b->workspace);
    return has_answer;
}

/* What the outputs hold is no answer to the new inputs. */
void load_own_inputs(batch *b, dataset data) {
    if (b->workspace.host.problem.data == data)
        return;
    load_inputs(b, &b->workspace, data);
    b->mode->poison_outputs(&b->workspace);
}

void give_verdict(candidate *who, verdict v, text why) {
    who->outcome->verdict = v;
    if (v != PASS)
        who->outcome->note = why;
}

/* The limit is for one call, so each further call of a request adds it again. Thousands of short calls would
 * then never count as hung, and so together they add no more than their usual time can account for. */
static double request_limit(const batch *b, const candidate *who, size_t calls) {
    const problem *p = &who->workspace->host.problem;
    const double each = foreseen_call_limit(&b->options->calls, p, who->expected_seconds);
    return each + fmin((double)(calls - 1) * each,
                       foreseen_call_limit(&(call_options){0}, p, (double)calls * who->fastest_seconds));
}

void announce_calls(const batch *b, const candidate *who, size_t calls) {
    const problem *p = &who->workspace->host.problem;
    scenario *call = &who->outcome->call;
    *call = scenario_of(p);
    call->case_name = p->case_name;
    call->block = who->cell->block;
    call->side = who->cell->side;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++)
        call->place[i] = (int)(arrays_offset(&who->workspace->host, i) / element_bytes(p, i));
    worker_calling((long)who->index, request_limit(b, who, calls));
}

/* In place, the reset of the array warms the cache. */
static size_t choose_warm_ups(candidate *who, cache_step step) {
    if (step != WARM_UP || who->workspace->host.problem.in_place || is_long_call(who->fastest_seconds))
        return 0;
    size_t count = warm_ups_for(who->fastest_seconds);
    return count + needs_one_more_warm_up(&who->coverage, who->calls_made + count);
}

#define LEFT_AS_IT_WAS                                                                                       \
    ", in a timed call: a few bytes of its output were overwritten just before, and it left some so"

static bool has_unread_output(const problem *p) {
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (is_only_written(p, i))
            return true;
    return false;
}

static bool answer_holds(batch *b, workspace *w, uint64_t result, fault *f) {
    if (writes_arrays(w->host.problem.workload) && b->mode->fetch_outputs)
        b->mode->fetch_outputs(w);
    announce_reference(b, w);
    bool right = answer_is_right(&w->host.problem, result, verify_in_shares, f);
    worker_returned();
    return right;
}

/* Every kernel of a batch with a user's has its outputs spoiled, so that all are timed alike. A kernel that
 * fails may have left anything in the outputs, which must not be held against the next. */
turn take_turn(batch *b, candidate *who, cache_step step, bool thorough) {
    workspace *w = who->workspace;
    const problem *p = &w->host.problem;
    fault wrong = {0};
    if (thorough && has_unread_output(p))
        b->mode->poison_outputs(w);
    else if (any_is_watched(b))
        choose_spots(w);
    who->warm_ups = choose_warm_ups(who, step);
    announce_calls(b, who, who->warm_ups + who->calls);
    ask(w->device, &(runner_message){GPU_COMMAND, REQUEST(&(gpu_command){.verb = GPU_BEGIN_RANGE}),
                                     .data = who->name.s, strlen(who->name.s) + 1});
    turn t = b->mode->time(w, who, step);
    gpu_tell(w->device, (gpu_command){.verb = GPU_END_RANGE});
    if (thorough && b->mode->inspect)
        b->mode->inspect(w, who);
    worker_returned();

    t.sample.calls_before = who->calls_made + who->warm_ups;
    who->fastest_seconds = who->calls_made ? fmin(who->fastest_seconds, t.sample.seconds) : t.sample.seconds;
    who->calls_made = t.sample.calls_before + who->calls;
    bool left_some = left_a_spot(w), is_judged = is_judged_on(who->cell->variant, p->data);
    if (is_judged && (thorough || left_some || !result_is_right(p, t.result, &(fault){0})) &&
        !answer_holds(b, w, t.result, &wrong)) {
        give_verdict(who, FAIL, text_of("%s%s", wrong.what.s, left_some ? LEFT_AS_IT_WAS : ""));
        who->outcome->call.case_name =
            left_some ? NULL : who->outcome->call.case_name; /* no single call repeats it */
        b->mode->poison_outputs(w);
    } else if (t.convention.what.s[0]) {
        give_verdict(who, FAIL, t.convention.what);
    } else if (!is_judged && thorough && b->mode->fetch_outputs) {
        b->mode->fetch_outputs(w); /* for its error to be measured */
    }
    return t;
}
