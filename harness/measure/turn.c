/* Loads the inputs of a batch, and gives a candidate one timed and judged turn. */
#include "measure/turn.h"

#include "check/answer.h"
#include "measure/watch.h"
#include "platform/gpu.h"
#include "platform/worker.h"
#include <math.h>

bool any_is_watched(const batch *h) {
    bool any = false;
    for (const candidate *e = h->candidates; e < h->candidates + h->count; e++)
        any = any || (is_running(e) && is_watched(e));
    return any;
}

static void announce_reference(const batch *h, const runner *r) {
    const problem *p = &r->host.problem;
    const double most_calls = 30; /* on all the twins of the data */
    worker_calling(THE_REFERENCE, MOST_JUDGING_CALLS * call_limit(&(call_options){0}, p) +
                                      h->options->calls.call_limit + most_calls * cost_of(p).debug_seconds);
}

static void send_inputs(const batch *h, runner *r) {
    worker_returned();
    if (h->operations->send_inputs)
        h->operations->send_inputs(r);
}

void load_inputs(const batch *h, runner *r, dataset data) {
    announce_reference(h, r);
    arrays_fill(&r->host, data);
    send_inputs(h, r);
}

bool load_changed_inputs(batch *h, uint32_t change) {
    announce_reference(h, &h->runner);
    bool has_answer = arrays_change(&h->runner.host, change);
    send_inputs(h, &h->runner);
    return has_answer;
}

/* What the outputs hold is no answer to the new inputs. */
void load_own_inputs(batch *h, dataset data) {
    if (h->runner.host.problem.data == data)
        return;
    load_inputs(h, &h->runner, data);
    h->operations->poison_outputs(&h->runner);
}

void give_verdict(candidate *e, verdict v, text why) {
    e->outcome->verdict = v;
    if (v != PASS)
        e->outcome->note = why;
}

void announce_call(const batch *h, const candidate *e) {
    const problem *p = &e->runner->host.problem;
    scenario *call = &e->outcome->call;
    *call = scenario_of(p);
    call->case_name = p->case_name;
    call->block = e->cell->block;
    call->side = e->cell->side;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++)
        call->place[i] = (int)(arrays_offset(&e->runner->host, i) / element_bytes(p, i));
    worker_calling((long)e->index, foreseen_call_limit(&h->options->calls, p, e->expected_seconds));
}

/* In place, the reset of the array warms the cache. */
static size_t choose_warm_ups(candidate *e, cache_step step) {
    if (step != WARM_UP || e->runner->host.problem.in_place || is_long_call(e->fastest_seconds))
        return 0;
    size_t count = warm_ups_for(e->fastest_seconds);
    return count + needs_one_more_warm_up(&e->coverage, e->calls_made + count);
}

#define LEFT_AS_IT_WAS                                                                                       \
    ", in a timed call: a few bytes of its output were overwritten just before, and it left some so"

static bool has_unread_output(const problem *p) {
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output && reset_source(p, i) == NOT_RESET)
            return true;
    return false;
}

static bool answer_holds(batch *h, runner *r, uint64_t result, fault *f) {
    if (writes_arrays(r->host.problem.workload) && h->operations->fetch_outputs)
        h->operations->fetch_outputs(r);
    announce_reference(h, r);
    bool right = answer_is_right(&r->host.problem, result, verify_in_shares, f);
    worker_returned();
    return right;
}

/* Every kernel of a batch with a user's has its outputs spoiled, so that all are timed alike. A kernel that
 * fails may have left anything in the outputs, which must not be held against the next. */
trial take_turn(batch *h, candidate *e, cache_step step, bool thorough) {
    runner *r = e->runner;
    const problem *p = &r->host.problem;
    fault wrong = {0};
    if (thorough && has_unread_output(p))
        h->operations->poison_outputs(r);
    else if (any_is_watched(h))
        choose_spots(r);
    e->warm_ups = choose_warm_ups(e, step);
    announce_call(h, e);
    gpu_begin_range(e->name.s);
    trial t = h->operations->time(r, e, step);
    gpu_end_range();
    if (thorough && h->operations->inspect)
        h->operations->inspect(r, e);
    worker_returned();

    t.sample.calls_before = e->calls_made + e->warm_ups;
    e->fastest_seconds = e->calls_made ? fmin(e->fastest_seconds, t.sample.seconds) : t.sample.seconds;
    e->calls_made = t.sample.calls_before + e->calls;
    bool left_some = left_a_spot(r), is_judged = is_judged_on(e->cell->variant, p->data);
    if (is_judged && (thorough || left_some || !result_is_right(p, t.result, &(fault){0})) &&
        !answer_holds(h, r, t.result, &wrong)) {
        give_verdict(e, FAIL, text_of("%s%s", wrong.what.s, left_some ? LEFT_AS_IT_WAS : ""));
        e->outcome->call.case_name =
            left_some ? NULL : e->outcome->call.case_name; /* no single call repeats it */
        h->operations->poison_outputs(r);
    } else if (t.convention.what.s[0]) {
        give_verdict(e, FAIL, t.convention.what);
    } else if (!is_judged && thorough && h->operations->fetch_outputs) {
        h->operations->fetch_outputs(r); /* for its error to be measured */
    }
    return t;
}
