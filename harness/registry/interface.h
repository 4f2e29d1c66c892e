/* A loaded function's own prototype, and the ways in which it can take a workload's arguments. */
#pragma once

#include "registry/order.h"

/* A parameter, or what a function returns. */
typedef struct {
    char name[40];
    enum { IS_VOID, IS_NUMBER, IS_POINTER, IS_OTHER } form; /* the last is a struct, or a pointer's address */
    element_type type; /* of the number, or of those that it points to; SAME_TYPE for anything else */
    bool is_const;     /* what it points to is */
} interface_value;

typedef struct interface {
    text spelling; /* "float total(int n, const float *x)"; "" if the prototype is not known */
    interface_value result, parameters[MAX_PARAMETERS + 1];
    size_t count; /* may be more than there is room for */
} interface;

static inline bool is_known(const interface *own) {
    return own && own->spelling.s[0];
}

enum { MOST_FITTING_ORDERS = 24 };
typedef struct {
    argument_order items[MOST_FITTING_ORDERS];
    size_t count;
} order_list;

/* The orders that the prototype allows, likeliest first; none if the function cannot be the kernel. There are
 * several only where its parameters' names and types leave it open which is which. */
order_list orders_that_fit(const interface *own, const workload *w, element_type type, bool on_gpu);
/* What is odd about the function as a kernel with that order, in words that follow "it"; or "". */
text oddity_of(const interface *own, const argument_order *order, const workload *w, element_type type);
/* The workload's own prototype, or for want of one its parameters' names. */
text wanted_interface(const workload *w, element_type type);
