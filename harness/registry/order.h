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

size_t order_count(const argument_order *order, const workload *w);
size_t order_source(const argument_order *order, size_t argument);
const char *source_name(const workload *w, size_t source);
/* The parameters that any kernel must take: those up to the last array or dimension. */
size_t needed_count(const workload *w);
bool has_source(const argument_order *order, size_t source);
/* Puts the parameters that the order lacks at its end. */
void add_the_rest(argument_order *order, const workload *w);

/* The orders that a diagnosis tries, by number: all of them where there are few, and otherwise those that
 * move one argument. False past the last. */
bool order_at(argument_order *order, const workload *w, size_t number);
