/* Numbers of any type, drawn from a distribution by their index, so that any thread can make any part. */
#pragma once

#include "workload/problem.h"

/* Each of the extras takes the place of one element in so many. */
enum { EXTRA_SHARE = 32, MOST_EXTRAS = 16 };

/* A long double holds every value of every type. */
typedef struct {
    enum {
        ONE_VALUE, /* `low` */
        GRID,      /* from `low` to `high` in steps of `step`: at most 2^32 values */
        WIDE_GRID, /* the integers from `low` to `high`, if they are more */
        REAL,      /* floats, uniform from `low` to `high` */
        SPREAD,    /* floats of either sign, whose exponents are uniform from `low` to `high` */
        BITS       /* any at all */
    } kind;
    long double low, high, step;
    bool skips_zero;
    int order;     /* 1 if the elements ascend, and -1 if they descend, */
    size_t length; /* over so many */
    long double extras[MOST_EXTRAS];
    size_t extra_count;
    element_type type;
    uint32_t seed;
} distribution;

/* `first` is the address of element 0, and the elements are `stride` bytes apart. */
void draw_elements(const distribution *d, void *first, size_t stride, span s);
/* The value so far along from the lowest to the highest, where 2^64 is all the way. It is no extra. */
long double value_along(const distribution *d, uint64_t fraction);
/* As element_bits, but exact. */
uint64_t bits_of(element_type type, long double value);
