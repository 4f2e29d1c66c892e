/* Finds data that makes the check of one reference stronger, and sizes at which nothing does. */
#include "reference/probe/experiments.h"

#include "reference/inputs/fill.h"
#include "reference/judge/allowance.h"
#include "reference/size.h"
#include <math.h>
#include <stdlib.h>

/* With `before`, as in a sweep. NULL if there is no answer. */
static expectation *answer_to(trial *t) {
    const call_end end = trial_run(t, ISALAB_ORACLE);
    if (!is_an_answer(&t->problem, &t->recipe, &end))
        return NULL;
    return expectation_of(&t->problem);
}

static bool answers_differ(const expectation *a, const expectation *b) {
    for (const output_column *c = a->columns; c < a->columns + a->column_count; c++)
        for (size_t i = 0, at = c->start; i < c->length; i++, at += c->field.stride)
            if (memcmp(a->answer + at, b->answer + at, type_size(c->field.type)) != 0)
                return true;
    return false;
}

static bool plant_decides(trial *t) {
    t->recipe.place = NOWHERE;
    expectation *without = answer_to(t);
    t->recipe.place = ANYWHERE;
    expectation *with = answer_to(t);
    bool decides = without && with && answers_differ(without, with);
    free(without);
    free(with);
    return decides;
}

/* In a maximum or a search, most elements never reach the answer. A call then tests one place alone, so the
 * sweep needs a call for each lane. Any work that does not split may hide a maximum, as a softmax does, and
 * gets a plant above the rest. Where the answer is a few numbers, this also looks for one below, and for one
 * of the constants. */
void find_plants(trial *t) {
    enum { DRAWS = 60 };
    traits *found = &t->reference->traits;
    const workload *w = &t->reference->workload;
    int kinds = found->split == NO_SPLIT && choose_data(t, DATA_EXACT) ? MOST_PLANTS : 0;
    for (size_t i = 0; i < kernel_array_count(w) && kinds; i++)
        if (w->arrays[i].is_output && 2 * length_of(&t->problem, i) >= t->problem.n)
            kinds = 1;
    for (int kind = 0; kind < kinds; kind++)
        for (uint32_t k = 0; trial_goes_on(t, k, kind < 2 ? DRAWS / 10 : DRAWS); k++) {
            choose_data(t, DATA_EXACT);
            t->recipe = (recipe){PLANTED,
                                 kind < 2 ? WHOLE_NUMBERS : CONSTANTS,
                                 k < 2 ? 10 : 6,
                                 6,
                                 .level = k % 2 ? ANY_LEVEL : AT_ZERO,
                                 .plants_below = kind < 2 ? kind : k % 3 == 2,
                                 .choices = k + 1};
            focus_recipe(&t->problem, &t->recipe);
            if (plant_decides(t)) {
                found->plants[found->plant_count++] = t->recipe;
                break;
            }
        }
}

/* Whether most of its elements that are not 0 could be 0, and pass. */
static bool is_swamped(const expectation *x, const output_column *c) {
    size_t small = 0, all = 0;
    for (size_t i = 0; i < c->length; i++) {
        double value = element_value(c->field.type, x->answer + c->start + i * c->field.stride);
        bool counts = value != 0 && value != poison_value(c->field.type);
        all += counts;
        small += counts && fabs(value) <= allowance_of(x, c);
    }
    return is_float(c->field.type) && 2 * small > all;
}

/* The array of such a column, or SIZE_MAX if there is none. Without an answer, that is any. */
static size_t swamped_array(trial *t) {
    expectation *x = answer_to(t);
    size_t array = x ? SIZE_MAX : THE_RESULT;
    while (x && widen(x)) {
    }
    for (size_t i = 0; x && i < x->column_count; i++)
        array = !x->has_answer || is_swamped(x, &x->columns[i]) ? x->columns[i].array : array;
    free(x);
    return array;
}

/* A long sum of reals is swamped too, but exact data makes up for that. So it counts only if all data is. */
void find_weak_size(trial *t) {
    static const dataset kinds[] = {DATA_EXACT, DATA_REAL, DATA_TINY, DATA_SPARSE};
    enum { SMALLEST = 1 << 8, LARGEST = 1 << 18, KINDS = sizeof kinds / sizeof *kinds };
    const double quick = 0.001;
    reference *r = t->reference;
    element_type type = first_type(&r->workload);
    size_t size = LARGEST, array = THE_RESULT;
    if (r->described->is_product || !has_floats(&r->workload, type))
        return;
    while (trial_choose(t, type, DATA_EXACT, size, (isalab_shape){0}) && size > SMALLEST &&
           estimated_seconds(&t->problem, &r->traits.at_worst) > quick)
        size /= 2;
    for (size_t k = 0; k < KINDS; k++) {
        size_t swamped =
            trial_choose(t, type, kinds[k], size, (isalab_shape){0}) ? swamped_array(t) : THE_RESULT;
        if (swamped == SIZE_MAX)
            return;
        array = swamped == THE_RESULT ? array : swamped;
    }
    r->traits.weak_size = size;
    r->traits.weak_output = array == THE_RESULT ? THE_FUNCTION(r) : r->parameter_of[array];
}
