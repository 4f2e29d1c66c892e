/* A CPU kernel that is being explained, in its worker. */
#pragma once

#include "check/scenario.h"
#include "explain/trace.h"
#include "measure/cpu_call.h"

typedef struct {
    const variant *variant;
    const call_options *options;
    open_kernel kernel;
    struct workbench {
        bool is_open;
        host_arrays host;
        cpu_call call;
        double first_seconds;
    } at[LEVEL_COUNT];
    problem standard; /* the largest that fits in L1, which is the same for every kernel */
    bool work_grows;  /* much faster than n, as in a matrix product */
    profile *profile;
} subject;

/* cycles.c */
/* One call on a level's arrays. */
double seconds_of_call(subject *s, data_level at);
/* Sets CLOCK_GHZ, and CYCLES for each level that is open. */
void measure_cycles(subject *s);
/* Of each kind of operation, in cycles. */
void measure_latencies(double latencies[OPERATION_COUNT]);
/* How many elements of the standard problem are as much work as p: its n, unless the work grows faster than
 * that. */
double work_of(const subject *s, const problem *p);

/* samples.c */
/* The steps of one call on a level's arrays. */
trace follow_at(subject *s, data_level at, following what);
/* The first finds the patterns of its accesses, and whether long arrays take another loop. The
 * second is for a kernel that uses OpenMP, and leaves the team with several threads. */
void sample_large_arrays(subject *s, const trace *in_l1, const double latencies[]);
void sample_on_threads(subject *s);

/* counts.c: sets the other figures, the words and the listing, which has room for MOST_LISTED lines. */
enum { MOST_LISTED = 200 };
void count_instructions(subject *s);
