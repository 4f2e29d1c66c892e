/* Tells the instructor what was inferred of a reference, and where its check is weak. */
#include "reference/probe/probe.h"

#include "reference/probe/branches.h"
#include "reference/size.h"
#include <stdio.h>

static const char *name_of(const reference *r, size_t number) {
    return number < THE_FUNCTION(r) ? described_parameter(r, number)->name : "the result";
}

static text length_text(const reference *r, size_t number) {
    const parameter_traits *x = &r->traits.parameters[number];
    text length = {""};
    if (is_stated(r, number, ISALAB_LENGTH))
        return text_of("%s elements", described_parameter(r, number)->length);
    for (size_t d = 0; d < r->workload.rank; d++)
        if (x->dimensions >> d & 1)
            text_join(&length, " * ", r->workload.dimensions[d].name);
    if (!length.s[0])
        length = text_of("%zu", x->constant);
    if (described_parameter(r, number)->marks & ISALAB_IS_STRING)
        return text_of("%s elements", length.s);
    if (x->extra)
        text_append(&length, " + %zu", x->extra);
    return text_of("%s element%s (inferred)", length.s, same(length.s, "1") ? "" : "s");
}

static text domain_text(const reference *r, size_t number) {
    const parameter_traits *x = &r->traits.parameters[number];
    return text_of("%s", x->lacks_negatives && x->lacks_zeros ? "zeros or negative values"
                         : x->lacks_negatives                 ? "negative values"
                         : x->lacks_zeros                     ? "zeros"
                                                              : "");
}

static text values_text(const reference *r, size_t number) {
    const isalab_parameter *x = described_parameter(r, number);
    text values = x->values[0] ? text_of("values %s", x->values) : text_of("any values");
    if (x->marks & (ISALAB_HOLDS_BITS | ISALAB_IS_STRING) && !x->values[0])
        values = text_of(x->marks & ISALAB_HOLDS_BITS ? "any bits" : "any but zeros");
    if (domain_text(r, number).s[0])
        text_append(&values, " but %s", domain_text(r, number).s);
    if (x->marks & ISALAB_IS_STRING)
        text_append(&values, ", and then a zero");
    if (x->marks & ISALAB_IS_SPECIAL)
        text_append(&values, ", NaN and infinities too");
    return values;
}

static text parameter_text(const reference *r, size_t number) {
    const isalab_parameter *x = described_parameter(r, number);
    const parameter_traits *found = &r->traits.parameters[number];
    for (size_t d = 0; d < r->workload.rank; d++)
        if (r->dimensions[d] == number)
            return text_of("%s: %s", x->marks & ISALAB_IS_HIDDEN ? "the length of a string" : "a dimension",
                           extents_text(&r->workload.dimensions[d]).s);
    if (!(x->marks & ISALAB_IS_ARRAY))
        return text_of("a scalar: %s, %s", x->spelling, values_text(r, number).s);
    text t = text_of("%s: %s of %s",
                     found->is_also_read ? "read and written"
                     : found->is_output  ? "an output"
                                         : "an input",
                     length_text(r, number).s, x->spelling);
    if (!found->is_output || found->is_also_read)
        text_append(&t, ", %s", values_text(r, number).s);
    return t;
}

/* The steps of a ladder from `first` to `last` that have this bit in `dropped`. */
static text steps_text(const int ladder[], size_t count, unsigned dropped, bool is_dropped, int most) {
    text list = {""};
    for (size_t step = 0; step < count && ladder[step] <= most; step++)
        if ((dropped >> step & 1) == is_dropped)
            text_join(&list, ", ", text_of(ladder[step] ? "2^%d" : "1", ladder[step]).s);
    return list;
}

static void print_row(const char *name, const char *words) {
    if (*words)
        fprintf(stderr, "  %-12s %s\n", name, words);
}

/* The scales of floats and of integers, each "" if no input is one. */
static void scales_text(const reference *r, bool are_dropped, text scales[2]) {
    const traits *t = &r->traits;
    bool has_float = false;
    int widest = 0;
    for (element_type type = I32; type < TYPE_COUNT; type++) {
        const problem p = {&r->workload, .type = type};
        has_float = has_float || (takes_type(&r->workload, type) && has_float_inputs(&p));
        widest = takes_type(&r->workload, type) && widest_integer_input(&p) > widest
                     ? widest_integer_input(&p)
                     : widest;
    }
    scales[0] =
        steps_text(ladder_exponents, has_float ? HUGE_STEP : 0, t->dropped_exponents, are_dropped, 64);
    scales[1] = steps_text(ladder_widths, WIDTH_STEPS, t->dropped_widths, are_dropped, widest);
    if (has_float && !are_dropped && !(t->dropped_exponents >> HUGE_STEP & 1))
        text_join(&scales[0], ", ", "and near the largest");
}

static void print_inferred(const reference *r) {
    const traits *t = &r->traits;
    text scales[2], dropped[2], constants = {""};
    fprintf(stderr, "The reference is %s\n", r->described->declaration);
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        print_row(name_of(r, i), parameter_text(r, i).s);
    scales_text(r, false, scales);
    scales_text(r, true, dropped);
    for (int k = 0; k < 2; k++) {
        if (dropped[k].s[0])
            text_append(&scales[k], "; %s dropped, since the reference overflows or has no answer there",
                        dropped[k].s);
        print_row(k ? "integers" : "floats",
                  scales[k].s[0] ? text_of(k ? "below %s" : "at the scales %s", scales[k].s).s : "");
    }
    for (size_t i = 0; i < t->constant_count && strlen(constants.s) < 200; i++)
        text_join(&constants, ", ", text_of("%.9Lg", t->constants[i]).s);
    print_row("constants", constants.s);
    print_row("threads",
              t->split == NO_SPLIT
                  ? "its work is not split"
                  : text_of("its work is split along %s", r->workload.dimensions[t->split].name).s);
    print_row("timed data", r->inputs.s);
}

static void note(const reference *r, text words) {
    fprintf(stderr, "%s: %s\n", r->workload.name, words.s);
}

/* What the checks leave out. */
static void print_notes(const reference *r) {
    const traits *t = &r->traits;
    for (size_t d = 0; d < r->workload.rank; d++)
        if (t->least[d])
            note(r,
                 text_of(
                     "%s below %zu is left out, since the reference leaves its arrays or has no answer there",
                     r->workload.dimensions[d].name, t->least[d]));
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        if (domain_text(r, i).s[0])
            note(r, text_of("%s has no %s, since the reference has no answer for them", name_of(r, i),
                            domain_text(r, i).s));
    if (r->described->is_product && !t->has_special_products)
        note(r, text_of("special values are left out, since the reference does not give their product"));
    if (t->reads_a_part)
        note(r,
             text_of(
                 "its rows have no GB/s, since it reads only a part of its inputs on every kind of data. If "
                 "some data makes it read all, set that with the pragma before"));
}

static bool sizes_an_array(const reference *r, size_t d) {
    problem usual = {&r->workload, .type = first_type(&r->workload)}, other = usual;
    isalab_shape shape = r->workload.plain;
    problem_choose_shape(&usual, shape);
    shape.extent[d] *= 2;
    problem_choose_shape(&other, shape);
    return footprint(&usual) != footprint(&other);
}

static void print_warnings(const reference *r) {
    const traits *t = &r->traits;
    for (size_t d = 0; d < r->workload.rank; d++)
        if (!sizes_an_array(r, d))
            note(r, text_of("warning: %s is taken for a dimension, so it is never negative and grows with "
                            "the size, but "
                            "no array's length depends on it. If it is a key or a count of steps, give its "
                            "range with "
                            "the pragma values",
                            r->workload.dimensions[d].name));
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        if (t->parameters[i].is_idle)
            note(
                r,
                text_of(
                    "warning: %s never changed the answer, so a kernel that ignores it passes. If it matters "
                    "only for some values, give them with the pragma values or before; if it is a kernel's "
                    "scratch, clear it with the pragma after",
                    name_of(r, i)));
    if (!t->weak_size)
        return;
    problem p = {&r->workload, .type = first_type(&r->workload), .n = t->weak_size};
    problem_choose(&p, NULL);
    bool is_any = t->weak_output == THE_FUNCTION(r) && r->workload.returns == NOTHING;
    note(r,
         text_of(
             "warning: at %s, %s%s on every kind of data, so a wrong kernel can pass. Make the problem well "
             "conditioned with the pragma before, as with a dominant diagonal, or narrow its inputs with the "
             "pragma values%s",
             problem_size_text(&p).s,
             is_any ? "the reference overflows" : "the allowance is larger than most of ",
             is_any ? "" : name_of(r, t->weak_output),
             is_stated(r, THE_FUNCTION(r), ISALAB_TOLERANCE) ? "; or lower the tolerance" : ""));
}

void reference_review(const workload *w, const problem swept[], size_t count) {
    const reference *r = w->own;
    if (count)
        print_inferred(r);
    print_notes(r);
    print_warnings(r);
    const text lines = count ? untaken_branches(r, swept, count) : (text){""};
    if (lines.s[0])
        note(r,
             text_of(
                 "warning: no input took the branch at %s, so a kernel may do anything there. If it matters, "
                 "lead to it with the pragma values, special or before",
                 lines.s));
}
