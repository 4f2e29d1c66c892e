/* Matches a function's parameters with a workload's: first by name, and then by kind. */
#include "registry/interface.h"

#include <strings.h>

static const size_t OPEN = SIZE_MAX; /* a parameter that has no source yet */

typedef struct {
    const interface *own;
    const workload *workload;
    element_type type;
    bool on_gpu;
    size_t taken; /* the function takes the first so many of the workload's parameters, */
    bool has_result_pointer;
    argument_order order;
    order_list found;
} search;

static bool is_written(const workload *w, size_t source) {
    return source == RESULT_POINTER ||
           (w->parameters[source].kind == ARRAY && w->arrays[array_of_parameter(w, source)].is_output);
}

/* Numbers are converted to the width that the function declares, except for a GPU's result. */
static bool can_carry(const search *s, const interface_value *x, size_t source) {
    const workload *w = s->workload;
    const parameter *wanted = source == RESULT_POINTER ? &w->result : &w->parameters[source];
    const element_type type = resolved(wanted->type, s->type);
    if (source != RESULT_POINTER && (wanted->kind == DIMENSION || wanted->kind == SCALAR))
        return x->form == IS_NUMBER && is_float(x->type) == is_float(type);
    if (source == RESULT_POINTER && s->on_gpu && w->returns != A_STRUCT && x->type != SAME_TYPE &&
        (is_float(x->type) != is_float(type) || (is_float(type) && x->type != type) ||
         type_size(x->type) < type_size(type)))
        return false;
    return x->form == IS_POINTER && !(x->is_const && is_written(w, source));
}

static bool is_free(const search *s, size_t source) {
    return (source == RESULT_POINTER ? s->has_result_pointer : source < s->taken) &&
           !has_source(&s->order, source);
}

static void add_found(search *s) {
    argument_order order = s->order;
    add_the_rest(&order, s->workload);
    for (size_t i = 0; i < s->found.count; i++)
        if (memcmp(s->found.items[i].source, order.source, order.count * sizeof *order.source) == 0)
            return;
    if (s->found.count < MOST_FITTING_ORDERS)
        s->found.items[s->found.count++] = order;
}

/* Gives each open parameter from `at` on every source that it can carry, and stops after so many orders in
 * all. The sources come in the workload's own order. */
// NOLINTNEXTLINE(misc-no-recursion): once for each parameter
static void complete(search *s, size_t at, size_t most, size_t *steps_left) {
    if (at == s->order.count) {
        add_found(s);
    } else if (s->order.source[at] != OPEN) {
        complete(s, at + 1, most, steps_left);
    } else {
        for (size_t source = 0; source <= RESULT_POINTER && s->found.count < most && *steps_left; source++) {
            if (!is_free(s, source) || !can_carry(s, &s->own->parameters[at], source))
                continue;
            --*steps_left;
            s->order.source[at] = source;
            complete(s, at + 1, most, steps_left);
            s->order.source[at] = OPEN;
        }
    }
}

static void search_from(search *s, bool by_name, size_t most) {
    size_t steps_left = 100000; /* many pointers can be paired in millions of ways, none of which may fit */
    s->order.count = s->own->count;
    for (size_t i = 0; i < s->order.count; i++)
        s->order.source[i] = OPEN;
    for (size_t i = 0; i < s->order.count && by_name; i++)
        for (size_t source = 0; source <= RESULT_POINTER && s->order.source[i] == OPEN; source++)
            if (is_free(s, source) && can_carry(s, &s->own->parameters[i], source) &&
                strcasecmp(s->own->parameters[i].name, source_name(s->workload, source)) == 0)
                s->order.source[i] = source;
    complete(s, 0, most, &steps_left);
}

/* A function that has the reference's own types in its own order may use the same names for other things. So
 * that order is tried too, after those that the names give. */
static void add_own_order(search *s) {
    s->order.count = s->own->count;
    for (size_t i = 0; i < s->order.count; i++)
        if (!can_carry(s, &s->own->parameters[i], s->order.source[i] = i < s->taken ? i : RESULT_POINTER))
            return;
    add_found(s);
}

static bool returns_suitably(const interface *own, const workload *w) {
    return own->result.form == (w->returns == A_STRUCT ? IS_OTHER : IS_NUMBER);
}

order_list orders_that_fit(const interface *own, const workload *w, element_type type, bool on_gpu) {
    search s = {own, w, type, on_gpu, .taken = 0};
    const bool gives_result = w->returns && !(on_gpu && w->returns == A_NUMBER_ON_THE_CPU);
    for (size_t pointer = 0; pointer <= gives_result && !s.found.count; pointer++) {
        s.has_result_pointer = pointer;
        s.taken = own->count - pointer;
        if (s.taken > parameter_count(w) || s.taken < needed_count(w) ||
            (gives_result && !pointer && !returns_suitably(own, w)))
            continue;
        search_from(&s, true, MOST_FITTING_ORDERS);
        if (!s.found.count)
            search_from(&s, false, MOST_FITTING_ORDERS);
        add_own_order(&s);
    }
    return s.found;
}

text oddity_of(const interface *own, const argument_order *order, const workload *w, element_type type) {
    if (w->declaration && own->count < order_count(order, w))
        return text_of("lacks %s", source_name(w, order_source(order, own->count)));
    for (size_t i = 0; i < own->count && i < order_count(order, w); i++) {
        const size_t source = order_source(order, i);
        if (source == RESULT_POINTER || w->parameters[source].kind != ARRAY ||
            w->arrays[array_of_parameter(w, source)].record)
            continue;
        const element_type has = own->parameters[i].type, wanted = resolved(w->parameters[source].type, type);
        if (has != SAME_TYPE && (type_size(has) != type_size(wanted) || is_float(has) != is_float(wanted)))
            return text_of("works on %s, not %s", type_names[has], type_names[wanted]);
    }
    return (text){""};
}

text wanted_interface(const workload *w, element_type type) {
    if (!w->declaration)
        return text_of("%s(%s)", w->name, order_text(&(argument_order){0}, w).s);
    return text_of(w->types == 1u << type ? "%s%.0s" : "%s, where T is %s", w->declaration,
                   c_type_names[type]);
}
