/* Counts, for each line of source, what makes a kernel slow on a GPU. */
#pragma once

#include "simulator/machine/state.h"

/* The instructions up to `end` have been run by these lanes. */
void count_steps(const instruction *first, const instruction *end, uint32_t lanes);
void count_access(const warp_access *a);
void forget_counts(void);
void copy_counts(line_list *into);
