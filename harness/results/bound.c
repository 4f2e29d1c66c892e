/* From a kernel's figures to what bounds it. */
#include "results/profile.h"

#include <math.h>

const char *const bound_names[] = {"", "latency", "instructions", "branches", "memory"};

/* A third of the time then goes to waiting. */
static const double WAITS_FROM = 1.5;
/* The share of the time that a chain must account for. A chain of one cycle an iteration is the loop's own
 * counter, which no loop is without. */
static const double CHAIN_SHARE = 0.7, CHAIN_AN_ITERATION = 1.5;
/* Fewer than this for each element cost too little to matter. */
static const double MANY_BRANCHES = 0.05;

data_level last_level(const profile *p) {
    data_level at = IN_MEMORY;
    while (at > IN_L1 && isnan(p->figures[CYCLES + at]))
        at--;
    return at;
}

static bound bound_in_l1(const double f[]) {
    if (isnan(f[CYCLES]) || isnan(f[CHAIN_CYCLES]))
        return NOT_KNOWN;
    bool is_chained =
        f[CHAIN_CYCLES] >= CHAIN_SHARE * f[CYCLES] && f[CHAIN_CYCLES] >= CHAIN_AN_ITERATION * f[ITERATIONS];
    return is_chained ? BY_LATENCY : BY_INSTRUCTIONS;
}

/* A branch predictor learns an array that fits in L1 by heart, but not one that fills L2. So a kernel that
 * branches on its data slows down there for a reason other than the cache. */
bound bound_at(const profile *p, data_level at) {
    const double *f = p->figures;
    if (at > IN_L1 && f[MIXED_BRANCHES] >= MANY_BRANCHES && f[CYCLES + IN_L2] >= WAITS_FROM * f[CYCLES])
        return f[CYCLES + at] >= WAITS_FROM * f[CYCLES + IN_L2] ? BY_MEMORY : BY_BRANCHES;
    return f[CYCLES + at] >= WAITS_FROM * f[CYCLES] ? BY_MEMORY : bound_in_l1(f);
}
