/* What a run will measure: groups of cells. */
#pragma once

#include "plan/group.h"

typedef struct {
    group *groups;
    size_t count;
} plan;

plan plan_make(const run_options *options, const bool chosen[]);
void plan_free(plan *p);
