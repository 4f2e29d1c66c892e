#include "results/cause.h"

#include <math.h>

const char *const bound_names[] = {"", "latency", "instructions", "branches", "memory"};

/* A third of the time then goes to waiting. */
static const double WAITS_FROM = 1.5;
/* The share of the time that a chain must account for. A chain of one cycle an iteration is the loop's own
 * counter, which no loop is without. */
static const double CHAIN_SHARE = 0.7, CHAIN_AN_ITERATION = 1.5;
/* A part of a call and a whole one differ a little in any case. */
static const double LONGER_FROM = 1.2;
/* Fewer than this for each element cost too little to matter. No CPU loses more or less than these cycles for
 * one. */
static const double MANY_BRANCHES = 0.05, LEAST_PENALTY = 3, MOST_PENALTY = 60;
/* With so many instructions a cycle, a core is busy, and not waiting for something that was not seen. */
static const double BUSY_RATE = 1.5;
/* The share of the time that a hazard must add to the cycle of a usual instruction; and, if the core is busy,
 * the share that it must take in all. A hazard that would take twice the call's time has been mistaken. */
static const double EXCESS_SHARE = 0.35, SHARE_IF_BUSY = 0.6, MISTAKEN_SHARE = 2;
/* A hazard that adds this share is too costly for the count of instructions to be blamed. */
static const double DOUBT_SHARE = 0.2;
/* Of the instructions, or of the cache lines. */
static const double LIBRARY_SHARE = 0.4, STACK_SHARE = 0.3, WASTEFUL_SHARE = 0.5;
/* Threads gain as they should from this share of their number. */
static const double FAIR_EFFICIENCY = 0.65;

const char *cause_name(cause c) {
    static const char *const names[CAUSE_KIND_COUNT] = {"",
                                                        [CHAIN] = "chain",
                                                        [CHAIN_THROUGH_MEMORY] = "chain_through_memory",
                                                        [CHAIN_OF_LOADS] = "chain_of_loads",
                                                        [ON_THE_STACK] = "stack",
                                                        [SCALAR_CODE] = "scalar",
                                                        [NARROW_VECTORS] = "narrow_vectors",
                                                        [LOOP_OVERHEAD] = "loop_overhead",
                                                        [MANY_INSTRUCTIONS] = "many_instructions",
                                                        [MISPREDICTION] = "misprediction",
                                                        [STREAMING] = "bandwidth"};
    return c.kind == OBSERVED ? observation_name(c.seen) : names[c.kind];
}

bool lives_on_the_stack(const profile *p) {
    return p->figures[STACK_ACCESSES] >= STACK_SHARE * p->figures[INSTRUCTIONS];
}

double excess_cycles(const observation *o) {
    return o->figures[COST] - o->figures[TIMES];
}

bool is_cost_mistaken(const profile *p, const observation *o) {
    return o->figures[COST] > MISTAKEN_SHARE * p->figures[CYCLES];
}

static const observation *costliest_hazard(const profile *p) {
    const double cycles = p->figures[CYCLES];
    const bool is_busy = p->figures[INSTRUCTIONS] / cycles >= BUSY_RATE;
    const observation *worst = NULL;
    EACH_OBSERVATION (o, p)
        if (o->hazard == LIBRARY_CALL && o->figures[SHARE] >= LIBRARY_SHARE)
            return o;
    EACH_OBSERVATION (o, p)
        if (excess_cycles(o) >= EXCESS_SHARE * cycles &&
            (!is_busy || o->figures[COST] >= SHARE_IF_BUSY * cycles) && !is_cost_mistaken(p, o) &&
            (!worst || excess_cycles(o) > excess_cycles(worst)))
            worst = o;
    return worst;
}

static bool has_notable_hazard(const profile *p) {
    EACH_OBSERVATION (o, p)
        if (excess_cycles(o) >= DOUBT_SHARE * p->figures[CYCLES] && !is_cost_mistaken(p, o))
            return true;
    return false;
}

static bool only_counts(const profile *p) {
    return strstr(p->words[CHAIN_NAMES].s, ONLY_COUNTS);
}

static cause by_its_chain(const profile *p) {
    const char *links = p->words[CHAIN_NAMES].s;
    if (strstr(links, THROUGH_MEMORY))
        return (cause){BY_LATENCY, lives_on_the_stack(p) ? ON_THE_STACK : CHAIN_THROUGH_MEMORY, NULL};
    return (cause){BY_LATENCY, strstr(links, THROUGH_A_LOAD) ? CHAIN_OF_LOADS : CHAIN, NULL};
}

static cause_kind why_so_many_instructions(const profile *p) {
    const double *f = p->figures;
    if (lives_on_the_stack(p))
        return ON_THE_STACK;
    if (f[VECTOR_BITS] < 256)
        return f[VECTOR_BITS] == 0 ? SCALAR_CODE : NARROW_VECTORS;
    return f[INSTRUCTIONS] < 10 * f[ITERATIONS] ? LOOP_OVERHEAD : MANY_INSTRUCTIONS;
}

static cause cause_in_l1(const profile *p) {
    const double *f = p->figures;
    const observation *worst = costliest_hazard(p);
    const bool is_chained = f[CHAIN_CYCLES] >= CHAIN_SHARE * f[CYCLES] &&
                            f[CHAIN_CYCLES] >= CHAIN_AN_ITERATION * f[ITERATIONS] && !only_counts(p);
    if (worst && !(is_chained && f[CHAIN_CYCLES] > LONGER_FROM * worst->figures[COST]))
        return (cause){worst->hazard == SET_CONFLICT ? BY_MEMORY : BY_INSTRUCTIONS, OBSERVED, worst};
    if (is_chained)
        return by_its_chain(p);
    if (!isnan(f[CHAIN_CYCLES]) && f[INSTRUCTIONS] / f[CYCLES] >= BUSY_RATE && !has_notable_hazard(p))
        return (cause){BY_INSTRUCTIONS, why_so_many_instructions(p), NULL};
    return (cause){NOT_KNOWN, NO_CAUSE, NULL};
}

bool is_slowed_by_its_chain(const profile *p, data_level at) {
    const double *f = p->figures;
    return at == last_level(p) && !only_counts(p) && f[LONG_CHAIN_CYCLES] >= LONGER_FROM * f[CHAIN_CYCLES] &&
           f[LONG_CHAIN_CYCLES] >= CHAIN_SHARE * f[CYCLES + at];
}

/* Loads that wait for each other outweigh any others. */
const observation *wasteful_access(const profile *p) {
    const observation *worst = NULL;
    double wasteful = 0;
    EACH_OBSERVATION (o, p) {
        if (o->pattern < STRIDED)
            continue;
        wasteful += o->figures[SHARE];
        if (!worst || o->pattern == DEPENDENT ||
            (worst->pattern != DEPENDENT && o->figures[SHARE] > worst->figures[SHARE]))
            worst = o;
    }
    return worst && (wasteful >= WASTEFUL_SHARE || worst->pattern == CONFLICTING) ? worst : NULL;
}

/* The patterns were seen on the largest arrays only. */
static cause by_its_accesses(const profile *p, data_level at) {
    double contiguous = 0;
    EACH_OBSERVATION (o, p)
        contiguous += o->pattern == CONTIGUOUS ? o->figures[SHARE] : 0;
    if (at == last_level(p) && wasteful_access(p))
        return (cause){BY_MEMORY, OBSERVED, wasteful_access(p)};
    return (cause){BY_MEMORY, at == last_level(p) && contiguous > WASTEFUL_SHARE ? STREAMING : NO_CAUSE,
                   NULL};
}

/* A branch predictor learns an array that fits in L1 by heart, but not one that fills L2. So a kernel that
 * branches on its data slows down there for a reason other than the cache. This is the cycles that it loses
 * for each such branch, or 0 if it has few, or is not much slower. */
static double branch_penalty(const double f[]) {
    const bool is_slowed = f[MIXED_BRANCHES] >= MANY_BRANCHES && f[CYCLES + IN_L2] >= WAITS_FROM * f[CYCLES];
    return is_slowed ? (f[CYCLES + IN_L2] - f[CYCLES]) / f[MIXED_BRANCHES] : 0;
}

/* What holds in L1 holds on larger arrays only if they take about as long for each element. */
cause cause_at(const profile *p, data_level at) {
    const double *f = p->figures, cycles = f[CYCLES + at];
    const cause near = cause_in_l1(p);
    const double penalty = at > IN_L1 ? branch_penalty(f) : 0;
    if (penalty >= LEAST_PENALTY && cycles >= WAITS_FROM * f[CYCLES + IN_L2])
        return by_its_accesses(p, at);
    if (penalty >= LEAST_PENALTY &&
        penalty <= MOST_PENALTY) /* a library's branches are part of what it costs */
        return near.seen && near.seen->hazard == LIBRARY_CALL ? near
                                                              : (cause){BY_BRANCHES, MISPREDICTION, NULL};
    if (is_slowed_by_its_chain(p, at))
        return by_its_chain(p);
    /* Accesses that were seen to waste their cache lines are evidence of their own. */
    const bool wastes = at > IN_L1 && at == last_level(p) && wasteful_access(p);
    if (penalty > MOST_PENALTY && !wastes) /* its branches and its data may each have a part */
        return (cause){NOT_KNOWN, NO_CAUSE, NULL};
    if (cycles >= (wastes ? LONGER_FROM : WAITS_FROM) * f[CYCLES])
        return by_its_accesses(p, at);
    if (wastes && near.by == BY_INSTRUCTIONS && !near.seen)
        return (cause){NOT_KNOWN, NO_CAUSE, NULL};
    return cycles * WAITS_FROM > f[CYCLES] ? near : (cause){NOT_KNOWN, NO_CAUSE, NULL};
}

const observation *cause_on_threads(const profile *p) {
    EACH_OBSERVATION (o, p)
        if (o->hazard == FALSE_SHARING &&
            p->figures[THREAD_SPEEDUP] < FAIR_EFFICIENCY * p->figures[THREADS_TRIED])
            return o;
    return NULL;
}
