/* The probe's test of the pragma `product`. */
#include "reference/probe/experiments.h"

#include "reference/product/product.h"
#include "reference/size.h"
#include <stdlib.h>

enum { LONG_SIDE = 150 };

static const char *name_of(const reference *r, int matrix) {
    return r->workload.arrays[matrix_array(r, matrix)].name;
}

static bool has_the_form(const trial *t, text *why) {
    const reference *r = t->reference;
    const workload *w = &r->workload;
    bool are_floats = true, has_values = false, writes_inputs = false;
    for (size_t i = 0; i < array_count(w); i++) {
        size_t number = r->parameter_of[i];
        for (element_type type = I32; type < TYPE_COUNT; type++)
            are_floats = are_floats && (!takes_type(w, type) || (is_float(type) && !w->arrays[i].record &&
                                                                 resolved(w->arrays[i].type, type) == type));
        has_values = has_values || is_stated(r, number, ISALAB_LOW) || count_marked(r, ISALAB_HOLDS_BITS);
        writes_inputs = writes_inputs || (r->traits.parameters[number].is_output &&
                                          number != r->described->matrices[ISALAB_MATRIX_C]);
    }
    if (array_count(w) != ISALAB_MATRICES || w->returns != NOTHING)
        *why = text_of("it has another array, or returns a value");
    else if (!are_floats)
        *why = text_of("its arrays are not all float, or all double");
    else if (has_values || is_stated(r, THE_FUNCTION(r), ISALAB_TOLERANCE) || has_stage(r, ISALAB_BEFORE) ||
             has_stage(r, ISALAB_AFTER) || count_marked(r, ISALAB_IS_SPECIAL))
        *why = text_of("it also has the pragma tolerance, before, after or special, or values for an array; "
                       "a product has its own data and allowance");
    else if (writes_inputs)
        *why = text_of("it writes to %s or %s; name the output first", name_of(r, ISALAB_MATRIX_A),
                       name_of(r, ISALAB_MATRIX_B));
    else if (r->traits.parameters[r->described->matrices[ISALAB_MATRIX_C]].is_also_read)
        *why = text_of("its answer depends on what %s held before; start each sum from 0",
                       name_of(r, ISALAB_MATRIX_C));
    else
        return true;
    return false;
}

static bool sides_fit(trial *t) {
    const reference *r = t->reference;
    const problem *p = &t->problem;
    bool fit = true;
    for (size_t i = 0; i < PLAIN_SHAPES && fit; i++) {
        choose_plainly(t, first_type(&r->workload), DATA_EXACT, i);
        const product x = product_of(p);
        fit = length_of(p, matrix_array(r, ISALAB_MATRIX_A)) == x.m * x.k &&
              length_of(p, matrix_array(r, ISALAB_MATRIX_B)) == x.k * x.n &&
              length_of(p, matrix_array(r, ISALAB_MATRIX_C)) == x.m * x.n;
    }
    return fit;
}

/* One dimension may be several sides, as in a product of square matrices. */
static bool find_sides(trial *t, text *why) {
    reference *r = t->reference;
    size_t *sides = r->traits.sides;
    for (sides[SIDE_M] = 0; sides[SIDE_M] < r->workload.rank; sides[SIDE_M]++)
        for (sides[SIDE_N] = 0; sides[SIDE_N] < r->workload.rank; sides[SIDE_N]++)
            for (sides[SIDE_K] = 0; sides[SIDE_K] < r->workload.rank; sides[SIDE_K]++)
                if (sides_fit(t))
                    return true;
    *why = text_of(
        "%s, %s and %s do not have m * n, m * k and k * n elements, for any of its dimensions as m, n "
        "and k",
        name_of(r, ISALAB_MATRIX_C), name_of(r, ISALAB_MATRIX_A), name_of(r, ISALAB_MATRIX_B));
    return false;
}

static bool passes(trial *t, text *why) {
    problem *p = &t->problem;
    size_t c = matrix_array(t->reference, ISALAB_MATRIX_C);
    text wrong = text_of("it crashes");
    trial_fill(t);
    product_fill(p, whole_span(p));
    memset(p->arrays[c], POISON, bytes_of(p, c));
    product_answers.expect(p);
    bool right = !trial_call(t, p, ISALAB_O2).signal && product_answers.verify(p, whole_span(p), &wrong);
    free(p->expected);
    *why = text_of("at %s, %s", problem_size_text(p).s, wrong.s);
    return right;
}

/* The plain shapes, and then the last of them with each dimension in turn long. */
static bool passes_on(trial *t, dataset data, text *why) {
    const reference *r = t->reference;
    bool right = true;
    t->reference->workload.datasets |= 1u << data;
    for (element_type type = F32; type <= F64; type++) {
        for (size_t i = 0; i < PLAIN_SHAPES && right && takes_type(&r->workload, type); i++)
            right = !choose_plainly(t, type, data, i) || passes(t, why);
        const isalab_shape plain = t->problem.shape;
        for (size_t d = 0; d < r->workload.rank && right && takes_type(&r->workload, type); d++) {
            isalab_shape shape = plain;
            shape.extent[d] = LONG_SIDE;
            right = !trial_choose(t, type, data, 0, rounded_up(&r->workload, shape)) || passes(t, why);
        }
    }
    return right;
}

/* A reference that sets an element with its first term leaves it alone at k = 0. */
static void find_least_depth(trial *t) {
    reference *r = t->reference;
    size_t d = r->traits.sides[SIDE_K];
    choose_plainly(t, first_type(&r->workload), DATA_EXACT, 0);
    isalab_shape shape = t->problem.shape;
    shape.extent[d] = 0;
    if (trial_choose(t, t->problem.type, DATA_EXACT, 0, shape) && !passes(t, &(text){""}))
        r->traits.least[d] = 1;
}

/* A reference that skips zero elements gives 0, not NaN, for 0 times infinity. It is a product all the same,
 * but is not tested on special values. */
bool confirm_product(trial *t, error *e) {
    reference *r = t->reference;
    text why;
    bool holds = has_the_form(t, &why) && find_sides(t, &why);
    for (dataset data = DATA_EXACT; data <= DATA_WIDE && holds; data++)
        holds = data == DATA_UNIFORM || passes_on(t, data, &why);
    if (!holds)
        return BAD_INPUT(
            e, "has the pragma product, which says that %s is %s times %s, all row-major; but %s",
            name_of(r, ISALAB_MATRIX_C), name_of(r, ISALAB_MATRIX_A), name_of(r, ISALAB_MATRIX_B), why.s);
    r->traits.has_special_products = passes_on(t, DATA_SPECIAL, &why);
    find_least_depth(t);
    return true;
}
