/* Each build has a generated function that takes a word for each parameter, and passes them on. */
#include "reference/call.h"

#include "platform/crash.h"

/* `before` shapes what an output starts as, which is in another array if the output is reset. */
void call_stage(const problem *p, int build, int stage, uint64_t *result) {
    const reference *r = reference_of(p);
    uint64_t words[MAX_PARAMETERS + 1];
    memcpy(words, p->scalars, sizeof p->scalars);
    for (size_t i = 0; i < kernel_array_count(p->workload); i++) {
        size_t source = stage == ISALAB_BEFORE ? reset_source(p, i) : NOT_RESET;
        words[r->parameter_of[i]] = (uintptr_t)p->arrays[source == NOT_RESET ? i : source];
    }
    bool is_struct = p->workload->returns == A_STRUCT;
    r->builds[p->type][build]->call(stage, words, is_struct ? p->arrays[result_array(p->workload)] : result);
    *result = returns_value(p) ? element_load(result_type(p), result) : 0;
}

typedef struct {
    const problem *problem;
    int build, rounding;
    call_end end;
} guarded_call;

static void make_stage(void *argument) {
    guarded_call *c = argument;
    call_stage(c->problem, c->build, c->end.stage, &c->end.result);
}

static void make_call(void *argument) {
    guarded_call *c = argument;
    fesetround(c->rounding);
    feclearexcept(FE_ALL_EXCEPT);
    make_stage(c);
    c->end.flags = fetestexcept(FE_ALL_EXCEPT);
    fesetround(FE_TONEAREST);
    c->end.stage = ISALAB_AFTER;
    c->build = ISALAB_O2;
    make_stage(c);
}

static call_end guard(void (*job)(void *), guarded_call c) {
    c.end.signal = crash_guard(job, &c, &c.end.address);
    fesetround(FE_TONEAREST);
    return c.end;
}

call_end try_stage(const problem *p, int stage, uint64_t result) {
    return guard(make_stage, (guarded_call){p, ISALAB_O2, .end = {stage, .result = result}});
}

call_end try_reference(const problem *p, int build, int rounding) {
    return guard(make_call, (guarded_call){p, build, rounding, {.stage = ISALAB_ITSELF}});
}

void call_reference(const problem *p, int build) {
    make_call(&(guarded_call){p, build, FE_TONEAREST, {.stage = ISALAB_ITSELF}});
}
