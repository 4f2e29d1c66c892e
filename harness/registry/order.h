/* The order in which a kernel takes its arguments, where that is not its contract's: --args. */
#pragma once

#include "base/error.h"
#include "workloads/workload.h"

typedef struct {
    size_t count; /* 0 for the contract's own order */
    /* For each argument, its place among the workload's parameters. One place past the last is `result`:
     * a pointer, through which the kernel returns its value. */
    size_t source[MAX_ARGUMENTS];
} argument_order;

/* n and the arrays. Any other arguments follow, and keep their order. */
size_t parameter_count(const workload *w);

/* To and from a list such as "a,b,n". */
bool order_parse(argument_order *order, const workload *w, const char *list, error *e);
text order_text(const argument_order *order, const workload *w);
const char *order_name(const argument_order *order, const workload *w, size_t argument);

/* Steps through every order that the workload allows, starting from {0}. False after the last. */
bool order_next(argument_order *order, const workload *w);
