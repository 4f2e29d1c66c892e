/* Reads each compiled reference's signature into a workload, and declares its timed builds as variants. */
#include "reference/register.h"

#include "base/alloc.h"
#include "reference/judge/judge.h"
#include "reference/probe/probe.h"
#include "reference/product/product.h"
#include "reference/size.h"
#include <math.h>
#include <stdlib.h>

static cost reference_cost(const problem *p) {
    const traits *t = &reference_of(p)->traits;
    double seconds = estimated_seconds(p, &t->on_timed_data);
    cost c = {flops_of(p), seconds * t->debug_slowdown, seconds, estimated_seconds(p, &t->at_worst),
              judging_bytes(p)};
    return reference_of(p)->described->is_product ? product_cost(p, c) : c;
}

#define PROBLEM_HOOKS                                                                                        \
    .open = reference_probe, .review = reference_review, .fits = reference_fits, .choose = reference_choose, \
    .takes = reference_takes, .cost = reference_cost
static const problem_hooks reference_problems = {PROBLEM_HOOKS, .list = reference_list};
static const problem_hooks product_problems = {PROBLEM_HOOKS, .list = product_list};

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

static parameter parameter_from(const isalab_parameter *x) {
    return (parameter){x->name,
                       x->marks & ISALAB_IS_ARRAY       ? ARRAY
                       : x->marks & ISALAB_IS_DIMENSION ? DIMENSION
                                                        : SCALAR,
                       (element_type)x->type, x->spelling, x->marks & ISALAB_IS_CONST};
}

static size_t constant_fact(const isalab_reference *d, size_t number, int fact) {
    return (size_t)fmin(fmax(0, d->evaluate(number, fact, (long long[MAX_PARAMETERS]){0})), 0x1p48);
}

static void add_dimension(reference *r, size_t number) {
    const isalab_parameter *x = described_parameter(r, number);
    size_t multiple = constant_fact(r->described, number, ISALAB_MULTIPLE);
    r->dimensions[r->workload.rank] = number;
    r->workload.dimensions[r->workload.rank++] =
        (dimension_rule){x->name, constant_fact(r->described, number, ISALAB_LEAST), multiple ? multiple : 1,
                         x->marks & ISALAB_IS_POWER_OF_TWO};
}

/* Until the probe knows better, an array that may be written is, and has the product of the dimensions.
 * Beside a string, it has room for a terminator too. */
static void read_signature(reference *r) {
    const isalab_reference *d = r->described;
    workload *w = &r->workload;
    for (size_t i = 0; i < d->count; i++) {
        if (!(d->parameters[i].marks & ISALAB_IS_HIDDEN))
            w->parameters[i] = parameter_from(&d->parameters[i]);
        if (d->parameters[i].marks & ISALAB_IS_DIMENSION)
            add_dimension(r, i);
    }
    for (size_t i = 0; i < d->count; i++)
        r->traits.parameters[i] = (parameter_traits){.is_output = !w->parameters[i].is_const,
                                                     .constant = 1,
                                                     .extra = count_marked(r, ISALAB_IS_STRING) > 0,
                                                     .dimensions = (1u << w->rank) - 1};
    r->traits.parameters[d->count] = (parameter_traits){.is_output = true, .constant = 1};
    w->plain.rank = !w->rank;
    w->result = parameter_from(&d->result);
    w->returns = d->result.marks & ISALAB_IS_VOID ? NOTHING : d->result.record.count ? A_STRUCT : A_NUMBER;
}

static bool add_reference(const isalab_reference *d, bool is_users, error *e) {
    static const char *const cases[] = {"flat", NULL};
    if (workload_named(d->name))
        return BAD_INPUT(e, "%s cannot be a reference: %s is the name of another workload; rename it",
                         d->source, d->name);
    reference *r = *APPEND(references, reference_count) = allocate(1, sizeof *r);
    r->workload =
        (workload){d->name, .cases = cases, .is_users = is_users, .declaration = d->declaration, .own = r};
    r->described = d;
    r->traits.split = NO_SPLIT;
    read_signature(r);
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
static void add_build(reference *r, const isalab_reference *d) {
    const parameter *first_array = r->workload.parameters;
    while (first_array->kind != ARRAY)
        first_array++;
    element_type type = d->type ? (element_type)d->type : first_array->type;
    r->workload.types |= 1u << type;
    r->builds[type][d->build] = d;
    if (d->build < ISALAB_ORACLE)
        declare_variant(d, type);
}

/* The builds of one file register one after another. */
static void give_hooks(reference *r) {
    r->workload.problems = r->described->is_product ? &product_problems : &reference_problems;
    reference_apply_traits(r);
}

bool references_open(bool are_users, error *e) {
    for (size_t i = 0; i < build_count; i++) {
        const isalab_reference *d = builds[i];
        if ((i == 0 || !same(d->source, builds[i - 1]->source)) && !add_reference(d, are_users, e))
            return false;
        add_build(references[reference_count - 1], d);
        if (i + 1 == build_count || !same(d->source, builds[i + 1]->source))
            give_hooks(references[reference_count - 1]);
    }
    return true;
}
