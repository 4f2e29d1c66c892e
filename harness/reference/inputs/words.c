/* Says what a problem's inputs hold, for a failure's message and for the report. */
#include "reference/inputs/fill.h"

#include <math.h>

static text value_text(element_type type, long double value) {
    return is_float(type) ? text_of("%.*Lg", type == F32 ? 9 : 17, value)
                          : element_text(type, bits_of(type, value));
}

static text range_text(const distribution *d) {
    if (is_float(d->type))
        return text_of("from %.7Lg to %.7Lg", d->low + 0, d->high + 0);
    return text_of("from %s to %s", value_text(d->type, d->low).s, value_text(d->type, d->high).s);
}

static text values_text(const distribution *d) {
    const char *order = d->order > 0 ? "ascending " : d->order < 0 ? "descending " : "";
    bool skips = d->skips_zero && d->low <= 0 && d->high >= 0;
    if (d->kind == ONE_VALUE)
        return text_of("only %s", value_text(d->type, d->low).s);
    if (d->kind == BITS)
        return text_of("any bits");
    if (d->kind == SPREAD)
        return text_of("real values of either sign, from 2^%.0Lf to 2^%.0Lf", d->low, d->high);
    if (d->kind == REAL)
        return text_of("%sreal values %s", order, range_text(d).s);
    if (skips && d->low == -3 && d->high == 3 && d->step == 1)
        return text_of("%swhole numbers from ±{1, 2, 3}", order);
    distribution shown = *d;
    shown.low += skips && d->low == 0 ? d->step : 0;
    shown.high -= skips && d->high == 0 ? d->step : 0;
    text kind = d->step == 1 ? text_of("whole numbers") : text_of("multiples of %Lg", d->step);
    return text_of("%s%s %s%s", order, kind.s, range_text(&shown).s,
                   skips && d->low < 0 && d->high > 0 ? " but 0" : "");
}

/* A struct is described by the field that has the plant, or else by its first. */
static text array_text(const problem *p, const recipe *r, size_t array) {
    size_t number = field_count(p, array) - 1;
    while (number && contents_of(p, r, array, number).plant_at == SIZE_MAX)
        number--;
    const contents c = contents_of(p, r, array, number);
    const element_field f = field_at(p, array, number);
    text t = values_text(&c.values);
    if (c.is_sparse)
        t = text_of("%s at a few places", t.s);
    else if (c.plant_at != SIZE_MAX)
        text_append(&t, ", but %s is %s", element_name(p, array, c.plant_at, &f).s,
                    value_text(f.type, c.plant).s);
    else if (c.values.extra_count && !c.values.order && r->texture == CONSTANTS)
        text_append(&t, ", and many at or next to %s", value_text(F64, r->focus).s);
    else if (c.values.extra_count && !c.values.order && r->texture == SPECIALS)
        text_append(&t, ", and some NaN, infinity or -0");
    return t;
}

static void add_clause(text *all, text *names, size_t count, const char *words) {
    char *last = strrchr(names->s, ',');
    if (last)
        *names = text_of("%.*s and%s", (int)(last - names->s), names->s, last + 1);
    if (count)
        text_join(all, "; ", text_of("%s %s %s", names->s, count > 1 ? "hold" : "holds", words).s);
    *names = (text){""};
}

/* Neighbouring arrays that hold the same kind of values share a clause. */
static text arrays_text(const problem *p, const recipe *r) {
    text all = {""}, names = {""}, last = {""};
    size_t count = 0;
    for (size_t i = 0; i < kernel_array_count(p->workload); i++) {
        const array_info *x = &p->workload->arrays[i];
        if (x->is_result || (x->is_output && !x->reset_from))
            continue;
        text words = array_text(p, r, i);
        if (!same(words.s, last.s)) {
            add_clause(&all, &names, count, last.s);
            count = 0;
        }
        text_join(&names, ", ", x->name);
        last = words;
        count++;
    }
    add_clause(&all, &names, count, last.s);
    if (all.s[0] && has_stage(reference_of(p), ISALAB_BEFORE))
        text_append(&all, ", until %s reshapes them", reference_of(p)->described->stage_names[ISALAB_BEFORE]);
    return all;
}

text recipe_words(const problem *p, const recipe *r) {
    text all = arrays_text(p, r);
    for (size_t i = 0; i < parameter_count(p->workload); i++) {
        const parameter *x = &p->workload->parameters[i];
        if (x->kind == SCALAR)
            text_join(
                &all, "; ",
                text_of("%s is %s", x->name, element_text(resolved(x->type, p->type), p->scalars[i]).s).s);
    }
    return all;
}

text reference_words(const problem *p) {
    const recipe r = recipe_of(p);
    return recipe_words(p, &r);
}

/* A range may depend on the size, so this names it only at one. */
text timed_inputs_text(const reference *r) {
    const workload *w = &r->workload;
    problem p = {w, w->cases[0], first_type(w), LONG, .data = w->timed_data};
    bool has_ranges = false;
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        has_ranges = has_ranges || is_stated(r, i, ISALAB_LOW);
    if (has_ranges && !r->is_probed) /* an expression is not yet known to be safe to evaluate */
        return text_of("each input holds values from all of its range.");
    if (r->is_probed)
        problem_choose(&p, NULL);
    const recipe timed = recipe_of(&p);
    text all = arrays_text(&p, &timed);
    if (!all.s[0])
        return text_of("it reads no array.");
    return text_of("%s%s. Each element is hashed from its index and the seed.%s",
                   has_ranges && w->rank ? text_of("at %s, ", problem_size_text(&p).s).s : "", all.s,
                   r->traits.reads_a_part ? " The reference reads only a part of them, so there is no GB/s."
                                          : "");
}
