#include "findings/causes.h"

/* In L1, the ratio of two kernels' times is that of their instructions times that of their rates. */
advantage advantage_of(const profile *fast, const profile *slow) {
    const double *f = fast->figures, *s = slow->figures;
    const observation *costly = cause_at(slow, IN_L1).seen, *own = cause_at(fast, IN_L1).seen;
    advantage a = {
        .has_shorter_chain = bound_at(slow, IN_L1) == BY_LATENCY && has_cycles(fast) &&
                             s[CHAIN_CYCLES] > DIFFERS_FROM * f[CHAIN_CYCLES],
        .has_fewer_instructions = s[INSTRUCTIONS] > DIFFERS_FROM * f[INSTRUCTIONS],
        .spared = costly && (!own || own->hazard != costly->hazard) ? costly : NULL,
    };
    if (a.has_fewer_instructions) {
        a.has_wider_vectors = f[VECTOR_BITS] > s[VECTOR_BITS];
        a.is_unrolled = f[VECTOR_BITS] == s[VECTOR_BITS] && f[ITERATIONS] * DIFFERS_FROM < s[ITERATIONS];
        a.keeps_to_registers = lives_on_the_stack(slow) && f[STACK_ACCESSES] < f[ITERATIONS];
    } else if (!a.has_shorter_chain && !a.spared) {
        a.has_higher_rate = f[INSTRUCTIONS] / f[CYCLES] > s[INSTRUCTIONS] / s[CYCLES];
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
