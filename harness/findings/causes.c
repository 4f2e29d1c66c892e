#include "findings/causes.h"

static bool lives_on_the_stack(const profile *p) {
    return p->figures[STACK_ACCESSES] >= 2 * p->figures[ITERATIONS];
}

static bool on_long_arrays(const profile *p, const char *technique) {
    return strstr(p->words[ON_LONG_ARRAYS].s, technique);
}

static advice_kind against_latency(const profile *p) {
    if (strstr(p->words[CHAIN_NAMES].s, THROUGH_MEMORY))
        return STORE_AFTERWARDS;
    return p->figures[STORES] >= p->figures[ITERATIONS] / 2 ? SHORTEN_THE_CHAIN : KEEP_MORE_SUMS;
}

static advice_kind against_instructions(const profile *p) {
    const double *f = p->figures;
    if (p->words[SLOW_NAME].s[0] && f[INSTRUCTIONS] / f[CYCLES] < 2)
        return AVOID_SLOW_INSTRUCTION;
    if (f[VECTOR_BITS] < 256)
        return f[VECTOR_BITS] == 0 ? USE_VECTORS : WIDEN_VECTORS;
    return f[INSTRUCTIONS] >= 10 * f[ITERATIONS] ? LITTLE_IS_LEFT : UNROLL;
}

advice advice_at(const profile *p, data_level at) {
    const bound by = bound_at(p, at);
    if (by == BY_MEMORY)
        return (advice){MOVE_FEWER_BYTES, at == IN_MEMORY && !on_long_arrays(p, PREFETCHES),
                        at == IN_MEMORY && !on_long_arrays(p, NON_TEMPORAL) &&
                            p->figures[STORES] >= p->figures[ITERATIONS] && !lives_on_the_stack(p)};
    if (by == NOT_KNOWN || by == BY_BRANCHES)
        return (advice){.kind = by == BY_BRANCHES ? REPLACE_THE_BRANCH : NO_ADVICE};
    if (lives_on_the_stack(p))
        return (advice){.kind = LEAVE_THE_STACK};
    return (advice){.kind = by == BY_LATENCY ? against_latency(p) : against_instructions(p)};
}

/* In L1, the ratio of two kernels' times is that of their instructions times that of their rates. */
advantage advantage_of(const profile *fast, const profile *slow) {
    const double *f = fast->figures, *s = slow->figures;
    const char *slow_name = slow->words[SLOW_NAME].s;
    advantage a = {
        .has_shorter_chain = bound_at(slow, IN_L1) == BY_LATENCY && has_cycles(fast) &&
                             s[CHAIN_CYCLES] > DIFFERS_FROM * f[CHAIN_CYCLES],
        .has_fewer_instructions = s[INSTRUCTIONS] > DIFFERS_FROM * f[INSTRUCTIONS],
    };
    if (a.has_fewer_instructions) {
        a.has_wider_vectors = f[VECTOR_BITS] > s[VECTOR_BITS];
        a.is_unrolled = f[VECTOR_BITS] == s[VECTOR_BITS] && f[ITERATIONS] * DIFFERS_FROM < s[ITERATIONS];
        a.keeps_to_registers = lives_on_the_stack(slow) && f[STACK_ACCESSES] < f[ITERATIONS];
    } else if (!a.has_shorter_chain) {
        a.has_higher_rate = f[INSTRUCTIONS] / f[CYCLES] > s[INSTRUCTIONS] / s[CYCLES];
        a.lacks_slow_instruction =
            a.has_higher_rate && *slow_name && !same(slow_name, fast->words[SLOW_NAME].s);
    }
    return a;
}

double gain_at(const profile *p, const profile *other, data_level at) {
    return other->figures[CYCLES + at] / other->figures[CLOCK_GHZ] /
           (p->figures[CYCLES + at] / p->figures[CLOCK_GHZ]);
}

/* Beyond L1, waiting for data comes on top of the instructions. */
far_difference far_difference_of(const profile *p, const profile *other) {
    data_level at = last_level(p) < last_level(other) ? last_level(p) : last_level(other);
    const profile *fast = gain_at(p, other, at) > 1 ? p : other, *slow = fast == p ? other : p;
    const bound mine = bound_at(p, at), theirs = bound_at(other, at);
    const double gain = gain_at(fast, slow, at);
    far_difference d = {isnan(gain) ? IN_L1 : at, fast, .waits = mine == BY_MEMORY,
                        .other_waits = theirs == BY_MEMORY};
    if (d.at > IN_L1 && (mine == BY_BRANCHES) != (theirs == BY_BRANCHES))
        d.branchy = mine == BY_BRANCHES ? p : other;
    d.lead_is_lost = gain_at(slow, fast, IN_L1) > DIFFERS_FROM;
    d.gap_narrows = !d.lead_is_lost && gain * DIFFERS_FROM < gain_at(fast, slow, IN_L1);
    d.only_fast_prefetches =
        gain > 1.1 && on_long_arrays(fast, PREFETCHES) && !on_long_arrays(slow, PREFETCHES);
    d.only_fast_streams =
        gain > 1.1 && on_long_arrays(fast, NON_TEMPORAL) && !on_long_arrays(slow, NON_TEMPORAL);
    return d;
}
