/* What a run will measure: groups of cells. */
#pragma once

#include "plan/group.h"

typedef struct plan {
    group *groups;
    size_t count;
} plan;

plan plan_make(const run_options *options, const bool chosen[]);
/* For a plan that is to be measured: adds the preset's further groups and chooses their kernels, and refuses
 * a flag that no cell can follow. */
bool plan_complete(plan *p, const run_options *options, bool chosen[], error *e);
void plan_free(plan *p);
