/* A CPU kernel that is being explained, in its worker. */
#pragma once

#include "check/scenario.h"
#include "isa/instruction.h"
#include "measure/arrays.h"
#include "registry/call.h"
#include "results/profile.h"

typedef struct {
    const variant *variant;
    const call_options *options;
    struct workbench {
        bool is_open;
        host_arrays host;
        arguments arguments;
    } at[LEVEL_COUNT];
    profile *profile;
} subject;

/* cycles.c */
/* One call on a level's arrays. */
double seconds_of_call(subject *s, data_level at);
/* Sets CLOCK_GHZ, and CYCLES for each level that is open. */
void measure_cycles(subject *s);
/* Of each kind of operation, in cycles. */
void measure_latencies(double latencies[OPERATION_COUNT]);
/* How much more work each element of `larger` is than one of p: 1, unless the work grows faster than n. */
double work_growth(const problem *p, const problem *larger);

/* counts.c: sets the other figures, the words and the listing, which has room for MOST_LISTED lines. */
enum { MOST_LISTED = 200 };
void count_instructions(subject *s);
