/* How far from the reference's answer a right kernel may be.
 *
 * There is no epsilon. The reference is run again in ways that change only its rounding, and an output's gap
 * is the most by which that moves it. The gap is zero where the arithmetic is exact. Those runs take time,
 * and most kernels need none or few of them, so each is made only when an answer is too far off without it.
 */
#pragma once

#include "reference/judge/oracle.h"

/* Makes the next of those runs, which can only raise the allowances. False after the last. */
bool widen(expectation *x);

/* For every element of the column. A float may also be off by this share of its own magnitude. */
double allowance_of(const expectation *x, const output_column *c);
double last_places(element_type type);
/* The pragma's, or that of an experiment. */
double tolerance_of(const problem *p);

/* ": off by 37 allowances"; or "" for a value that is no number, or where nothing is allowed. */
text allowances_text(double distance, double allowance);
