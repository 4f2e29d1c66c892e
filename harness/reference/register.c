#include "reference/register.h"

#include "base/alloc.h"
#include "reference/dimensions.h"
#include "reference/size.h"
#include <stdlib.h>

/* Both last as long as the program, as do the declarations of their variants. */
static const isalab_reference **builds;
static reference **references;
static size_t build_count, reference_count;

void isalab_register_reference(const isalab_reference *described) {
    *APPEND(builds, build_count) = described;
}

void references_forget(void) {
    build_count = 0;
}

static bool is_generic(const isalab_reference *d, const isalab_parameter *x) {
    return d->type && same(x->spelling, "T");
}

/* Its errors, and those below, follow the name of the function. */
static bool read_type(const isalab_reference *d, const isalab_parameter *x, element_type *type, error *e) {
    *type = is_generic(d, x) ? SAME_TYPE : same(x->type, "bool") ? U8 : type_named(x->type);
    if (*type != TYPE_COUNT)
        return true;
    if (x == &d->result)
        return BAD_INPUT(e,
                         "returns %s; it may return an integer, a float, a double or nothing, and give other "
                         "results through pointers",
                         x->spelling);
    return BAD_INPUT(e,
                     "has the parameter %s, %s %s; use integers, float and double, with a * for an array, "
                     "and a parameter for each field of a struct",
                     x->name, x->is_array ? "an array of" : "of the type", x->spelling);
}

static bool is_dimension(const reference *r, size_t number, element_type type) {
    const isalab_parameter *x = described_parameter(r, number);
    return !x->is_array && type != SAME_TYPE && !is_float(type) && !same(x->type, "bool") &&
           !is_stated(r, number, ISALAB_LOW);
}

static bool read_parameter(reference *r, size_t number, error *e) {
    const isalab_parameter *x = described_parameter(r, number);
    parameter *known = &r->workload.parameters[number];
    if (!read_type(r->described, x, &known->type, e))
        return false;
    known->name = x->name;
    known->kind = x->is_array ? ARRAY : is_dimension(r, number, known->type) ? DIMENSION : SCALAR;
    if (known->kind != DIMENSION)
        return !(is_stated(r, number, ISALAB_LEAST) || is_stated(r, number, ISALAB_MULTIPLE)) ||
               BAD_INPUT(e, "has the pragma least or multiple for %s, which is no dimension", x->name);
    if (r->rank == ISALAB_MAX_RANK)
        return BAD_INPUT(e,
                         "has more than %d dimensions; give each integer that is none its range, as in "
                         "'#pragma isalab values(%s, 0..9)'",
                         ISALAB_MAX_RANK, x->name);
    r->dimensions[r->rank++] = number;
    return true;
}

static bool read_signature(reference *r, error *e) {
    const isalab_reference *d = r->described;
    bool has_array = false;
    for (size_t i = 0; i < d->count; i++) {
        if (!read_parameter(r, i, e))
            return false;
        has_array = has_array || d->parameters[i].is_array;
    }
    if (!has_array || !r->rank)
        return BAD_INPUT(e, "has no %s; it needs an array, and an integer for its size",
                         has_array ? "dimension" : "array");
    for (size_t i = 0; i < d->count; i++) {
        r->traits.arrays[i].is_output = !d->parameters[i].is_const;
        r->traits.arrays[i].constant = 1;
        r->traits.arrays[i].dimensions = (1u << r->rank) - 1;
    }
    return same(d->result.type, "void") || read_type(d, &d->result, &r->workload.result_type, e);
}

static bool add_reference(const isalab_reference *d, bool is_users, error *e) {
    static const char *const cases[] = {"flat", NULL};
    static const problem_hooks problems = {.fits = reference_fits,
                                           .choose = reference_choose,
                                           .shapes = dimensions_to_try,
                                           .takes = reference_takes};
    reference *r = *APPEND(references, reference_count) = allocate(1, sizeof *r);
    *r = (reference){.workload = {d->name, .cases = cases, .reference = r, .problems = &problems},
                     .described = d,
                     .is_users = is_users,
                     .traits = {.takes_negatives = true, .takes_zeros = true, .split = NO_SPLIT}};
    if (workload_named(d->name))
        return BAD_INPUT(e, "is the name of another workload; rename it");
    if (!read_signature(r, e))
        return false;
    workload_register(&r->workload);
    return true;
}

static void declare_variant(const isalab_reference *d, element_type type) {
    static const isalab_variant rows[] = {
        [ISALAB_O0] = {.name = "c_O0",
                       .role = "debug",
                       .about = "The plain loop as a debug build (-O0).",
                       .rung = 10},
        [ISALAB_O2] = {.name = "c",
                       .role = "c",
                       .about = "The plain loop at -O2, not vectorised.",
                       .rung = 20},
        [ISALAB_O3] = {.name = "c_O3",
                       .role = "step",
                       .about = "The plain loop at -O3, vectorised where C's rules allow.",
                       .rung = 30}};
    static isalab_variant **declared;
    static size_t count;
    isalab_variant *v = *APPEND(declared, count) = allocate(1, sizeof *v);
    *v = rows[d->build];
    v->workload = d->name;
    v->type = type_names[type];
    v->cpu_flags = "";
    v->language = "c";
    v->entry = d->entry;
    v->source = d->source;
    isalab_register(v);
}

/* Without T, a workload's type is that of its first array. */
static bool add_build(reference *r, const isalab_reference *d, error *e) {
    const parameter *first_array = r->workload.parameters;
    while (first_array->kind != ARRAY)
        first_array++;
    for (size_t i = 0; i <= d->count; i++) {
        const isalab_parameter *x = i < d->count ? &d->parameters[i] : &d->result;
        if (!is_generic(d, x) && !same(x->type, described_parameter(r, i)->type))
            return BAD_INPUT(e, "has %s in its prototype, which changes with T; write T itself there",
                             x->spelling);
    }
    element_type type = d->type ? type_named(d->type) : first_array->type;
    r->workload.types |= 1u << type;
    r->builds[type][d->build] = d;
    reference_apply_traits(r);
    if (d->build != ISALAB_ORACLE)
        declare_variant(d, type);
    return true;
}

/* The builds of one file register one after another. */
bool references_open(bool are_users, error *e) {
    error why;
    for (size_t i = 0; i < build_count; i++) {
        const isalab_reference *d = builds[i];
        bool is_first = i == 0 || !same(d->source, builds[i - 1]->source);
        if ((is_first && !add_reference(d, are_users, &why)) ||
            !add_build(references[reference_count - 1], d, &why))
            return BAD_INPUT(e, "%s cannot be a reference: %s %s", d->source, d->name, why.text);
    }
    return true;
}
