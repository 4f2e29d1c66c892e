/* Finds the values on which a reference has an answer: their signs, zero, and their scales. */
#include "reference/probe/experiments.h"

#include "base/alloc.h"
#include "reference/judge/oracle.h"
#include <sys/param.h>

/* Whether no trial on the first three datasets is undefined. It stops at one that is, and leaves that in
 * *end. */
static bool is_defined(trial *t, call_end *end) {
    const workload *w = &t->reference->workload;
    *end = (call_end){0};
    for (element_type type = I32; type < TYPE_COUNT; type++)
        for (size_t k = 0; k < (DATA_REAL + 1) * plain_shape_count(t) && takes_type(w, type); k++) {
            if (choose_plainly(t, type, k / plain_shape_count(t), k % plain_shape_count(t)))
                *end = trial_run_all(t);
            if (end->signal || end->flags & UNDEFINED)
                return false;
        }
    return true;
}

static void restrict_all(reference *r, bool lacks_zeros, bool lacks_negatives) {
    for (size_t i = 0; i < THE_FUNCTION(r); i++) {
        r->traits.parameters[i].lacks_zeros = lacks_zeros;
        r->traits.parameters[i].lacks_negatives = lacks_negatives;
    }
}

/* A scalar has one value a call, so the few trials of is_defined may never give it the one that matters. */
static bool is_defined_at_the_limit(trial *t, size_t number, bool at_zero) {
    const workload *w = &t->reference->workload;
    if (w->parameters[number].kind != SCALAR || is_stated(t->reference, number, ISALAB_LOW) ||
        !choose_data(t, DATA_EXACT) || (!at_zero && is_unsigned(w->parameters[number].type)))
        return true;
    t->problem.scalars[number] =
        element_bits(resolved(w->parameters[number].type, t->problem.type), at_zero ? 0 : -2);
    const call_end end = trial_run(t, ISALAB_ORACLE);
    return !end.signal && !(end.flags & UNDEFINED);
}

/* All inputs lose their zeros, their sign or both, if the reference divides by them or takes their roots.
 * Then each gets back what it can have. */
bool find_domain(trial *t, error *e) {
    reference *r = t->reference;
    call_end end = {0};
    int choice = 0;
    for (; choice < 4 && (!end.signal || is_refusal(end.signal)); choice++) {
        restrict_all(r, choice % 2, choice >= 2);
        if (is_defined(t, &end))
            break;
    }
    if (end.signal)
        return refuse_for_crash(t, &end, e);
    if (end.flags & UNDEFINED)
        return BAD_INPUT(
            e, "divides by 0, makes a NaN, shifts too far or converts a float that does not fit, even on "
               "inputs from 0 to 1. Give their range with '#pragma isalab values(NAME, LOW..HIGH)', or "
               "reshape them with the pragma before");
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        for (int at_zero = 0; at_zero <= 1; at_zero++) {
            bool *lacks =
                at_zero ? &r->traits.parameters[i].lacks_zeros : &r->traits.parameters[i].lacks_negatives;
            bool lacked = *lacks;
            *lacks = false;
            *lacks = (lacked && !is_defined(t, &end)) || !is_defined_at_the_limit(t, i, at_zero);
        }
    return true;
}

typedef enum { HAS_NO_ANSWERS, HAS_ANSWERS, CRASHES } scale_outcome;

/* On a very short problem too, where a sum has not yet grown. */
static scale_outcome try_scale(trial *t, element_type type, int exponent, int width) {
    static const pattern patterns[] = {UNIFORM, NEGATIVE, POSITIVE, CONSTANT};
    const workload *w = &t->reference->workload;
    scale_outcome outcome = HAS_NO_ANSWERS;
    for (size_t k = 0; k < 2 * COUNT_OF(patterns) && outcome == HAS_NO_ANSWERS; k++) {
        if (k < COUNT_OF(patterns) ? !choose_plainly(t, type, DATA_EXACT, 0)
                                   : !w->rank || !trial_choose(t, type, DATA_EXACT, 0, square_shape(w, 3, 0)))
            continue;
        t->recipe = (recipe){
            patterns[k % COUNT_OF(patterns)], REALS, exponent, width, .choices = 1, .seed = (uint32_t)k};
        const call_end end = trial_run(t, ISALAB_ORACLE);
        if (end.signal && !is_refusal(end.signal) && k < COUNT_OF(patterns))
            outcome = CRASHES;
        else if (is_an_answer(&t->problem, &t->recipe, &end))
            outcome = HAS_ANSWERS;
    }
    return outcome;
}

static scale_outcome try_scale_in_each_type(trial *t, int exponent, int width) {
    scale_outcome outcome = HAS_NO_ANSWERS;
    for (element_type type = I32; type < TYPE_COUNT; type++)
        if (takes_type(&t->reference->workload, type)) {
            scale_outcome in_this_type = try_scale(t, type, exponent, width);
            outcome = MAX(outcome, in_this_type);
        }
    return outcome;
}

static int flags_on(trial *t, dataset data) {
    int flags = 0;
    for (element_type type = I32; type < TYPE_COUNT; type++)
        if (takes_type(&t->reference->workload, type) &&
            choose_plainly(t, type, data, plain_shape_count(t) - 1))
            flags |= trial_run(t, ISALAB_ORACLE).flags;
    return flags;
}

/* A float that is used as an index makes a crash, after which no larger scale is safe. What still crashes
 * then is a mistake of the reference. */
bool find_scales(trial *t, error *e) {
    enum { DRAWS = 40 };
    traits *found = &t->reference->traits;
    int on_exact_data = flags_on(t, DATA_EXACT);
    found->wraps = on_exact_data & FE_OVERFLOW && !has_floats(&t->reference->workload, t->problem.type);
    found->rounds = on_exact_data & FE_INEXACT && !found->wraps;
    found->only_selects = !(flags_on(t, DATA_REAL) & FE_INEXACT);
    for (unsigned step = 0; step < EXPONENT_STEPS; step++) {
        scale_outcome outcome = step == UNIT_STEP                      ? HAS_ANSWERS
                                : found->dropped_exponents >> step & 1 ? HAS_NO_ANSWERS
                                : step == HUGE_STEP && !found->only_selects
                                    ? HAS_NO_ANSWERS
                                    : try_scale_in_each_type(t, ladder_exponents[step], SMALL_WIDTH);
        found->dropped_exponents |=
            outcome == CRASHES && step > UNIT_STEP ? ~0u << step : (unsigned)(outcome != HAS_ANSWERS) << step;
    }
    for (unsigned step = 0; step < WIDTH_STEPS; step++)
        if (ladder_widths[step] > SMALL_WIDTH &&
            try_scale_in_each_type(t, 0, ladder_widths[step]) != HAS_ANSWERS)
            found->dropped_widths |= 1u << step;
    reference_apply_traits(t->reference);
    for (size_t k = 0; trial_goes_on(t, k, DRAWS); k++) {
        const call_end end = choose_data(t, draw_number(k + 1)) ? trial_run_all(t) : (call_end){0};
        if (end.signal && !is_refusal(end.signal))
            return refuse_for_crash(t, &end, e);
    }
    return true;
}
