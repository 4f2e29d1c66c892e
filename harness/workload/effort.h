/* The problems that a sweep tries, and how many calls each gets. A workload lists them, and check/ makes the
 * calls. */
#pragma once

#include "workload/problem.h"

/* The sweep tries every length up to EVERY_UP_TO, and then those around each likely size of a tile. Lengths
 * that are a multiple of WHOLE leave no vector, unrolled loop or GPU block partly filled. */
enum { EVERY_UP_TO = 300, WHOLE = 1024, THOROUGH_UP_TO = (1 << 16) + 1, LONG = 1 << 20, LONGEST = LONG + 7 };

typedef enum {
    ALIGNED_ONLY,
    FEW_PLACES,  /* also misaligned, or at an edge */
    SOME_PLACES, /* also misaligned, and at either edge */
    EVERY_PLACE  /* each array at each edge, and at each offset in a cache line */
} placement;

typedef struct {
    placement places;
    unsigned datasets;    /* a bit for each to try beside DATA_EXACT, if the workload has it */
    size_t telling_draws; /* calls on DATA_DRAWN with the draws from 1 to this, */
    size_t other_draws;   /* and with so many draws that no other call has */
    double most_seconds;  /* if not 0, a kernel that would take longer is spared these calls */
} sweep_effort;

typedef struct {
    size_t n;           /* the product of the shape's extents, if there is one */
    isalab_shape shape; /* or of rank 0 */
    size_t draw;        /* see problem_choice */
    sweep_effort effort;
} swept_problem;

typedef struct {
    /* What the sweep asks for: */
    problem like; /* only its workload, case, type and seed are set */
    const size_t *lengths;
    size_t length_count;
    problem_choice given; /* the user's shape or file, which is then the only problem wanted */
    /* The workload's answer, in any order: */
    swept_problem *items;
    size_t count;
} sweep_list;

void sweep_list_add(sweep_list *list, swept_problem item);
/* With an effort that suits a length of plain arrays, and one of many shapes. */
sweep_effort effort_for_length(size_t n);
sweep_effort effort_for_shape(size_t n);
