/* From a kernel's figures to what bounds it. */
#include "results/profile.h"

#include <math.h>

const char *const bound_names[] = {"", "latency", "instructions", "branches", "memory"};

/* A third of the time then goes to waiting. */
static const double WAITS_FROM = 1.5;
/* The share of the time that a chain must account for. A chain of one cycle an iteration is the loop's own
 * counter, which no loop is without. */
static const double CHAIN_SHARE = 0.7, CHAIN_AN_ITERATION = 1.5;
/* The start of a call and a whole one differ a little in any case. */
static const double LONGER_FROM = 1.2;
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

bool is_slowed_by_its_chain(const profile *p, data_level at) {
    const double *f = p->figures;
    return at == last_level(p) && f[LONG_CHAIN_CYCLES] >= LONGER_FROM * f[CHAIN_CYCLES] &&
           f[LONG_CHAIN_CYCLES] >= CHAIN_SHARE * f[CYCLES + at];
}

/* A branch predictor learns an array that fits in L1 by heart, but not one that fills L2. So a kernel that
 * branches on its data slows down there for a reason other than the cache. */
bound bound_at(const profile *p, data_level at) {
    const double *f = p->figures;
    if (at > IN_L1 && f[MIXED_BRANCHES] >= MANY_BRANCHES && f[CYCLES + IN_L2] >= WAITS_FROM * f[CYCLES])
        return f[CYCLES + at] >= WAITS_FROM * f[CYCLES + IN_L2] ? BY_MEMORY : BY_BRANCHES;
    if (is_slowed_by_its_chain(p, at))
        return BY_LATENCY;
    return f[CYCLES + at] >= WAITS_FROM * f[CYCLES] ? BY_MEMORY : bound_in_l1(f);
}
