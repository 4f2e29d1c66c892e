/* For workloads whose arrays are strided views: how a case makes them from a shape, and shares them out. */
#pragma once

#include "workload/workload.h"

typedef enum {
    DENSE,
    INTERIOR,  /* both arrays have a border of 1 in their first three dimensions */
    BROADCAST, /* src is one column */
    REVERSED,  /* src has its dimensions in reverse order */
    GATHERED,  /* src is read through an index vector for each dimension */
    STRIDED,   /* the shape must bring its own strides */
    /* So must these, and a size draws them: see permutations.h. */
    TO_PIXELS,
    TO_PLANES,
    THIN,
    SMALL_BLOCKS,
    PERMUTED
} view_kind;

/* A workload's `own` is one of these for each of its cases. */
typedef struct view_form {
    const char *about;
    view_kind kind;
    size_t least_rank, most_rank;
    /* A size makes a shape of this rank: a square, or else these extents and a last one to suit. */
    size_t rank, leading[ISALAB_MAX_RANK - 1];
    bool takes_strides;
} view_form;

const view_form *form_of(const workload *w, const char *case_name);

/* Where a problem's elements lie. */
typedef struct {
    isalab_shape shape; /* with the case's strides, but without index vectors */
    bool gathers;
    size_t first; /* the place of the element with coordinates 0, in every array */
    size_t src_length, dst_length;
} view;
view view_of(const problem *p);

/* problems.c */
extern const problem_hooks view_problems;

/* For descriptors. A thread's share is a slice of one dimension. */
size_t view_length(const problem *p, size_t array);
span view_split(const problem *p, size_t part, size_t parts);
/* Fills in the index vectors, if the case gathers. */
void view_fill_index(const problem *p, uint32_t index[]);

/* The shape of a share, and where it begins in the arrays. `index` may be on the GPU, or NULL. */
typedef struct {
    isalab_shape shape;
    size_t src_first, dst_first;
} view_slice;
view_slice view_slice_of(const problem *p, span s, const uint32_t *index);

// clang-format off
#define VIEW_FIELDS \
    .types = 1 << F32, .datasets = 1 << DATA_ZEROS | 1 << DATA_REAL, \
    .problems = &view_problems
#define VIEW_CALLS \
    .length = view_length, .split = view_split, \
    .not_streamed = "a slice of a view is no chunk of its array"
// clang-format on
