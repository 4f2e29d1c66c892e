/* Finds what a reference does with each parameter, by changing one at a time, and whether its work can be
 * split. */
#include "reference/probe/experiments.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "reference/inputs/fill.h"
#include "reference/size.h"
#include <math.h>
#include <stdlib.h>

enum { KINDS_OF_DATA = DATA_DRAWN + 100, LARGEST_SPLIT_TRIAL = 1 << 16, NO_PARAMETER = MAX_PARAMETERS + 1 };

typedef struct {
    char *drawn, *before, *after; /* snapshots: before and after the reference, and before `before` */
    call_end end;
} observed;

static void redraw(trial *t, size_t number) {
    problem *p = &t->problem;
    problem other = *p;
    other.seed = scramble(p->seed);
    other.data = p->data == DATA_EXACT ? DATA_EXACT : DATA_REAL;
    other.shape_is_given = true;
    draw_scalars(&other);
    const recipe r = recipe_of(&other);
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (t->reference->parameter_of[i] == number)
            draw_array(p, &r, i, (span){0, length_of(p, i)});
    if (number < parameter_count(p->workload) && p->workload->parameters[number].kind == SCALAR) {
        problem changed = *p;
        changed.scalars[number] = other.scalars[number];
        if (footprint(&changed) == footprint(p))
            *p = changed;
        else
            t->reference->traits.parameters[number].is_idle = false; /* it sets a length */
    }
}

/* With other contents in one parameter, unless that is NO_PARAMETER. */
static observed observe(trial *t, size_t redrawn) {
    trial_fill(t);
    const problem chosen = t->problem;
    if (redrawn != NO_PARAMETER)
        redraw(t, redrawn);
    observed o = {.drawn = trial_snapshot(t)};
    o.end = trial_reshape(t);
    o.before = trial_snapshot(t);
    o.end = o.end.signal ? o.end : trial_call(t, &t->problem, ISALAB_O0);
    o.after = trial_snapshot(t);
    t->problem = chosen;
    return o;
}

static void forget(observed *o) {
    free(o->drawn);
    free(o->before);
    free(o->after);
}

/* Elements that neither call changed may differ. */
static bool wrote_alike(const problem *p, const observed *a, const observed *b) {
    for (size_t i = 0, at = 0; i < array_count(p->workload); i++)
        for (size_t size = element_bytes(p, i), end = at + bytes_of(p, i); at < end; at += size)
            if (memcmp(a->after + at, b->after + at, size) != 0 &&
                (memcmp(a->before + at, a->after + at, size) != 0 ||
                 memcmp(b->before + at, b->after + at, size) != 0))
                return false;
    return a->end.result == b->end.result;
}

typedef struct {
    bool is_written[MAX_PARAMETERS + 1], is_reshaped[MAX_PARAMETERS + 1];
} array_uses;

static void note_writes(const trial *t, const observed *o, array_uses *uses) {
    const problem *p = &t->problem;
    for (size_t i = 0, at = 0; i < array_count(p->workload) && !o->end.signal; at += bytes_of(p, i++)) {
        size_t number = t->reference->parameter_of[i];
        uses->is_written[number] |= memcmp(o->before + at, o->after + at, bytes_of(p, i)) != 0;
        uses->is_reshaped[number] |= memcmp(o->drawn + at, o->before + at, bytes_of(p, i)) != 0;
    }
}

/* False if the same inputs give another answer. */
static bool observe_parameters(trial *t, array_uses *uses) {
    const problem *p = &t->problem;
    observed first = observe(t, NO_PARAMETER), again = observe(t, NO_PARAMETER);
    bool repeats = first.end.signal || wrote_alike(p, &first, &again);
    note_writes(t, &first, uses);
    for (size_t i = 0; i < parameter_count(p->workload) && !first.end.signal; i++) {
        bool *is_idle = &t->reference->traits.parameters[i].is_idle;
        if (!*is_idle)
            continue;
        observed other = observe(t, i);
        note_writes(t, &other, uses);
        *is_idle = *is_idle && (other.end.signal || wrote_alike(p, &first, &other));
        forget(&other);
    }
    forget(&first);
    forget(&again);
    return repeats;
}

/* An output that `before` sets may be read, although other contents never reach the reference. */
bool find_outputs(trial *t, error *e) {
    reference *r = t->reference;
    array_uses uses = {0};
    bool any = r->workload.returns != NOTHING;
    for (size_t i = 0; i < parameter_count(&r->workload); i++)
        r->traits.parameters[i].is_idle = r->workload.parameters[i].kind != DIMENSION;
    for (size_t data = 0; trial_goes_on(t, data, KINDS_OF_DATA); data++)
        if (choose_data(t, data) && !observe_parameters(t, &uses))
            return BAD_INPUT(
                e,
                "gives another answer when it is called again. It may keep nothing between calls, "
                "and must set its variables before it reads them%s",
                has_stage(r, ISALAB_BEFORE) ? "; nor may its pragma before use rand" : "");
    for (size_t i = 0; i < parameter_count(&r->workload); i++) {
        parameter_traits *found = &r->traits.parameters[i];
        found->is_output = uses.is_written[i];
        found->is_also_read = uses.is_written[i] && (!found->is_idle || uses.is_reshaped[i]);
        found->is_idle =
            found->is_idle && !uses.is_written[i] && !uses.is_reshaped[i] &&
            !(described_parameter(r, i)->marks & ISALAB_IS_STRING); /* its length may be enough */
        any = any || found->is_output;
    }
    return any || BAD_INPUT(e, "returns nothing and changes no array, so there is no answer to check");
}

/* Each length must grow evenly with the dimension, and no two pieces may share an element of an output. */
static bool lengths_split(const trial *t) {
    const problem *p = &t->problem;
    size_t extent = reference_split(p, 0, 1).count;
    problem none = part_of(p, (span){0, 0}), one = part_of(p, (span){0, 1}), two = part_of(p, (span){0, 2});
    for (size_t i = 0; i < array_count(p->workload); i++) {
        size_t number = t->reference->parameter_of[i];
        double base = length_of_parameter(&none, number), step = length_of_parameter(&one, number) - base;
        if (base < 0 || step < 0 ||
            (t->reference->traits.parameters[number].is_output && (base != 0 || step == 0)) ||
            length_of_parameter(&two, number) != base + 2 * step ||
            length_of_parameter(p, number) != base + (double)extent * step)
            return false;
    }
    return extent > 2;
}

static bool adds_up(const problem *p, const uint64_t parts[], size_t count, uint64_t whole) {
    element_type type = result_type(p);
    uint64_t sum = element_sum(type, parts, count);
    double scale = 0;
    if (!returns_value(p) || !is_float(type))
        return !returns_value(p) || sum == whole;
    for (size_t i = 0; i < count; i++)
        scale += fabs(element_value(type, &parts[i]));
    return !(fabs(element_value(type, &sum) - element_value(type, &whole)) > 1e-3 * scale);
}

/* The pieces run last to first, so that one which counts on the work of those before it goes wrong. */
static bool pieces_make_the_whole(trial *t) {
    observed whole = observe(t, NO_PARAMETER);
    size_t extent = reference_split(&t->problem, 0, 1).count;
    const size_t cuts[] = {0, 1, (extent / 2) | 1, extent - 1, extent};
    uint64_t results[COUNT_OF(cuts) - 1] = {0};
    bool alike = lengths_split(t),
         has_answer = !whole.end.signal && !(whole.end.flags & (UNDEFINED | FE_OVERFLOW));
    trial_fill(t);
    trial_reshape(t);
    for (size_t i = COUNT_OF(results); alike && has_answer && i-- > 0;) {
        problem piece = part_of(&t->problem, (span){cuts[i], cuts[i + 1] - cuts[i]});
        call_end end = trial_call(t, &piece, ISALAB_O0);
        results[i] = end.result;
        alike = !end.signal;
    }
    char *after = trial_snapshot(t);
    alike = alike && (has_answer ? memcmp(after, whole.after, footprint(&t->problem)) == 0 &&
                                       adds_up(&t->problem, results, COUNT_OF(results), whole.end.result)
                                 : t->problem.data != DATA_EXACT);
    free(after);
    forget(&whole);
    return alike;
}

/* The last trial is as large as is quick, in case the reference works in blocks. */
static bool splits(trial *t) {
    const double quick = 0.002;
    const dimension_rule *d = &t->reference->workload.dimensions[t->reference->traits.split];
    if (d->least || d->multiple > 1 || d->is_power_of_two)
        return false;
    for (size_t data = 0; trial_goes_on(t, data, DATA_DRAWN + 3 * TABLED_DRAWS); data++)
        if (choose_data(t, data) && !pieces_make_the_whole(t))
            return false;
    for (size_t size = LARGEST_SPLIT_TRIAL / 64; size <= LARGEST_SPLIT_TRIAL; size *= 8) {
        if (!trial_choose(t, t->problem.type, DATA_EXACT, size, (isalab_shape){0}))
            return false;
        trial_run(t, ISALAB_O0);
        double seconds = t->seconds;
        if (!pieces_make_the_whole(t))
            return false;
        if (seconds > quick)
            break;
    }
    return true;
}

/* A piece of a string has no terminator, and `after` is for whole outputs. */
void find_split(trial *t) {
    reference *r = t->reference;
    bool may_split = !has_stage(r, ISALAB_AFTER) && !count_marked(r, ISALAB_IS_STRING);
    for (r->traits.split = 0; may_split && r->traits.split < (int)r->workload.rank; r->traits.split++)
        if (splits(t))
            return;
    r->traits.split = NO_SPLIT;
}
