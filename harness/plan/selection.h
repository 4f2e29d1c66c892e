/* Which kernels a command works on. */
#pragma once

#include "plan/preset.h"

typedef struct {
    const char *workloads, *cases, *types, *variants; /* comma lists of globs; NULL for all */
    const preset *preset;
    bool lab_workloads;    /* other workloads only if a kernel of theirs is asked for */
    bool baselines;        /* add the baselines beside whatever else is chosen */
    const char *reference; /* NULL without --reference; otherwise a summary of it, for --resume */
    const char *loaded;    /* NULL without --load; otherwise a summary of the files, for --resume */
    const workload *as;    /* with --as, built-in kernels are only of this workload, */
    element_type as_type;  /* and of this type */
    isalab_shape shape;    /* only the cases that can take it; its rank is 0 without --shape */
    problem_file file;     /* only FILE_CASE; its digest is 0 without --tasks */
} selection;

/* One flag for each variant_at(i), for the caller to free. NULL if no kernel is chosen. */
bool *select_variants(const selection *s, error *e);

/* False for a workload that is there only as another's rate baseline. */
bool selects_case(const selection *s, const workload *w, const char *case_name);

/* As selects_case, but by the patterns alone. */
bool names_case(const selection *s, const workload *w, const char *case_name);
/* --shape is for the shaped cases, unless a workload is named, as it also is by a loaded kernel. */
bool is_offered_a_shape(const selection *s, const workload *w);
