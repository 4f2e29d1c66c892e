/* Finds out why the kernels of a plan are as fast as they are. docs/explain-method.md has the method. */
#pragma once

#include "plan/plan.h"
#include "results/profile.h"

/* Whether the group is the largest of its workload, case and type, which is the one to explain. A problem
 * that the user shaped has no smaller form to follow. */
bool is_explained(const plan *p, const group *g);

typedef struct {
    const call_options *calls;
    const char *reference; /* the path of --reference, or NULL */
    const char *gpu;       /* the architecture at hand, such as "sm_90", or "" */
    bool lists_all_sass;   /* and not only that of the user's kernels */
} explain_setting;

/* Adds the profiles of one of a group's kernels. No arrays are larger than the group's. */
void explain_kernel(profile_list *list, const group *g, const variant *v, const explain_setting *setting);

/* Whether the cell is its kernel's first in the group, and the kernel's check lets it be explained. A GPU
 * kernel's code can be read without a GPU. */
bool can_be_explained(const group *g, const cell *c, const check_result checks[]);
