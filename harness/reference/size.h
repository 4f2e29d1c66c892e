/* A reference's problems: the lengths that follow from their dimensions, their cost, and pieces of them. */
#pragma once

#include "reference/reference.h"

/* 0 unless the pragma states them. */
double flops_of(const problem *p);
double estimated_seconds(const problem *p, const growth *g);
/* A stated or inferred length, which may be negative. */
double length_of_parameter(const problem *p, size_t number);

/* Hooks. A size gives equal dimensions, and a problem is taken if the reference is defined for it. */
bool reference_takes(const problem *p, text *why);
bool reference_fits(const workload *w, const char *case_name, const isalab_shape *shape, text *why);
void reference_choose(problem *p, const problem_choice *choice);
size_t reference_length(const problem *p, size_t array);
span reference_split(const problem *p, size_t part, size_t parts);
span reference_share(const problem *p, size_t array, span s);
problem part_of(const problem *p, span s);
size_t reference_arguments(const problem *p, void *const arrays[], span s, uint64_t out[]);
