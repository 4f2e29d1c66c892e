/* Why one CPU kernel is faster than another. What holds each back is in results/cause.h, since profiles.csv
 * stores that. */
#pragma once

#include "results/cause.h"

/* Profiles are measured one after another, so a ratio below this may be noise. */
#define DIFFERS_FROM 1.2

/* How one kernel's code is better than another's, with the data in L1. */
typedef struct {
    bool has_shorter_chain, has_fewer_instructions;
    bool has_wider_vectors, is_unrolled, keeps_to_registers; /* these are why it has fewer */
    bool has_higher_rate;                                    /* this holds only if nothing above does */
    const observation *spared; /* a hazard that bounds only the other; or NULL */
} advantage;
advantage advantage_of(const profile *fast, const profile *slow);

/* p's speedup over the other at a level; NaN unless both were timed there. */
double gain_at(const profile *p, const profile *other, data_level at);

/* How two kernels compare at the farthest level at which both were timed. */
typedef struct {
    data_level at;                  /* IN_L1 if they have no other in common */
    const profile *fast;            /* at that level */
    const profile *branchy;         /* the one that alone is bound by its branches, or NULL */
    bool waits, other_waits;        /* for data */
    bool lead_is_lost, gap_narrows; /* compared with L1 */
    bool only_fast_prefetches, only_fast_streams;
} far_difference;
far_difference far_difference_of(const profile *p, const profile *other);
