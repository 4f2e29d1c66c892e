/* What a CPU kernel's profile suggests doing next, and why one kernel is faster than another. What bounds a
 * kernel is in results/profile.h, since profiles.csv stores that. */
#pragma once

#include "results/profile.h"

typedef enum {
    NO_ADVICE,
    LEAVE_THE_STACK,   /* its variables are on the stack */
    STORE_AFTERWARDS,  /* its chain goes through memory */
    SHORTEN_THE_CHAIN, /* it stores as it goes, so its chain is no mere sum */
    KEEP_MORE_SUMS,
    AVOID_SLOW_INSTRUCTION,
    USE_VECTORS,
    WIDEN_VECTORS,
    UNROLL,
    LITTLE_IS_LEFT,
    REPLACE_THE_BRANCH,
    MOVE_FEWER_BYTES,
    ADVICE_COUNT
} advice_kind;

typedef struct {
    advice_kind kind;
    bool could_prefetch,
        could_stream; /* only with MOVE_FEWER_BYTES; to stream is to use non-temporal stores */
} advice;
advice advice_at(const profile *p, data_level at);

/* Profiles are measured one after another, so a ratio below this may be noise. */
#define DIFFERS_FROM 1.2

/* How one kernel's code is better than another's, with the data in L1. */
typedef struct {
    bool has_shorter_chain, has_fewer_instructions;
    bool has_wider_vectors, is_unrolled, keeps_to_registers; /* these are why it has fewer */
    bool has_higher_rate, lacks_slow_instruction;            /* these hold only if nothing above does */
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
