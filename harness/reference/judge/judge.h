/* Holds a kernel's result and outputs against the oracle's. These are the hooks of workload/hooks.h. */
#pragma once

#include "reference/reference.h"

bool reference_expect(problem *p);
bool reference_tidy(const problem *p, uint64_t *result, text *why);
judgement reference_judge(const problem *p, uint64_t result);
bool reference_verify(const problem *p, span s, text *why);

/* The memory that they take, beside p's arrays. */
size_t judging_bytes(const problem *p);

/* Whether a result would pass if the right one were this. */
typedef bool result_test(const problem *p, uint64_t result, uint64_t expected);

/* sums.c, for a result that is a sum over one dimension: its true value, for the caller to free; the hook
 * `error`; and which part of the sum a wrong result is, or "". */
struct expectation *truth_of(const problem *p);
double sum_error(const problem *p, uint64_t result);
text explain_sum(const problem *p, uint64_t result, result_test *matches);
