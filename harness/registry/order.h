/* The order in which a kernel takes its arguments, where that is not its workload's: --args. */
#pragma once

#include "base/error.h"
#include "workload/workload.h"

typedef struct {
    size_t count; /* 0 for the workload's own order */
    /* For each argument, its place among the workload's parameters, or RESULT_POINTER. */
    size_t source[MAX_PARAMETERS + 1];
} argument_order;

/* A pointer, through which the kernel returns its value. */
enum { RESULT_POINTER = MAX_PARAMETERS };

/* To and from a list such as "a,b,n". It may leave out parameters after the last array, in their own order.
 */
bool order_parse(argument_order *order, const workload *w, const char *list, error *e);
text order_text(const argument_order *order, const workload *w);

/* From a kernel's parameters, as in "(*x, float a, n)" or "(float const*, float, int)". Both leave the order
 * alone, and are false, unless that has the workload's own names; or as many arrays, floats and integers,
 * each kind then in its own order. */
bool order_by_names(argument_order *order, const workload *w, const char *parameters);
bool order_by_kinds(argument_order *order, const workload *w, element_type type, const char *parameters);

size_t order_count(const argument_order *order, const workload *w);
size_t order_source(const argument_order *order, size_t argument);
const char *order_name(const argument_order *order, const workload *w, size_t argument);

/* The orders that a diagnosis tries, by number: all of them where there are few, and otherwise those that
 * move one argument. False past the last. */
bool order_at(argument_order *order, const workload *w, size_t number);
/* The same among those that differ from `order` only in which pointer is which. */
bool order_of_pointers_at(argument_order *order, const workload *w, size_t number);
