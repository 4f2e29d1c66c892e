/* What holds a CPU kernel back, as far as its profile shows. docs/explain-method.md has the rules. */
#pragma once

#include "results/profile.h"

typedef enum { NOT_KNOWN, BY_LATENCY, BY_INSTRUCTIONS, BY_BRANCHES, BY_MEMORY } bound;
extern const char *const bound_names[];

typedef enum {
    NO_CAUSE,
    OBSERVED, /* a hazard or a pattern */
    CHAIN,
    CHAIN_THROUGH_MEMORY,
    CHAIN_OF_LOADS,
    ON_THE_STACK,
    SCALAR_CODE,
    NARROW_VECTORS,
    LOOP_OVERHEAD,
    MANY_INSTRUCTIONS,
    MISPREDICTION,
    STREAMING,
    CAUSE_KIND_COUNT
} cause_kind;

/* A bound may be known without its cause. */
typedef struct {
    bound by;
    cause_kind kind;
    const observation *seen; /* if it is OBSERVED */
} cause;

/* On one thread, at a level at which it was timed. */
cause cause_at(const profile *p, data_level at);
static inline bound bound_at(const profile *p, data_level at) {
    return cause_at(p, at).by;
}
/* What keeps its threads from gaining as they should; NULL if nothing was shown to. */
const observation *cause_on_threads(const profile *p);
/* The word for it in a CSV file; "" if it is not known. */
const char *cause_name(cause c);

/* Whether its chain is longer on long arrays than in L1, and accounts for its time there. */
bool is_slowed_by_its_chain(const profile *p, data_level at);
/* If accesses that waste their cache lines bring in most lines, the worst of them; or NULL. */
const observation *wasteful_access(const profile *p);
/* Whether the stack takes a large share of its instructions. */
bool lives_on_the_stack(const profile *p);
/* What a hazard costs for each element, beyond the cycle that any instruction may take. */
double excess_cycles(const observation *o);
/* Whether that cost, which is measured apart from the kernel, is far more than the kernel takes. */
bool is_cost_mistaken(const profile *p, const observation *o);
