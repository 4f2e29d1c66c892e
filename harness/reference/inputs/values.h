/* The values that a recipe gives one parameter, within what its type, its pragmas and its reference allow. */
#pragma once

#include "reference/inputs/draw.h"
#include "reference/reference.h"

/* A scalar, or one field of an array's elements. */
typedef struct {
    size_t parameter;
    element_type type;
    unsigned marks;
    uint32_t salt; /* sets its draws apart from every other's */
} input;

input input_of_array(const problem *p, size_t array, size_t field_number);
input input_of_scalar(const problem *p, size_t number);

/* Whether its values are those of a stated range, or are so few that the named datasets use them all. */
bool has_range(const problem *p, const input *in);
/* Whether it may hold the value, which its type can represent. */
bool takes_value(const problem *p, const input *in, long double value);

/* In no order, whatever the recipe's pattern; but of one sign, if that is NEGATIVE or POSITIVE. */
distribution values_for(const problem *p, const input *in, const recipe *r);
