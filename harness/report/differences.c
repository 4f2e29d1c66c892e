/* Why one CPU kernel is faster than another. In L1, the ratio of their times is that of their instructions
 * times that of their rates. Beyond it, waiting for data comes on top. */
#include "report/reasons.h"

#include "base/alloc.h"
#include <math.h>

/* Profiles are measured one after another, so smaller ratios may be noise. */
static const double DIFFERS_FROM = 1.2;

static text vectors_text(const profile *p) {
    double bits = p->figures[VECTOR_BITS];
    return bits > 0 ? text_of("%.0f-bit vectors", bits) : text_of("scalar code");
}

static text fewer_instructions(const profile *fast, const profile *slow) {
    const double *f = fast->figures, *s = slow->figures;
    text said = text_of("it runs %s instructions an element against %s", figure_text(f[INSTRUCTIONS]).s,
                        figure_text(s[INSTRUCTIONS]).s);
    if (f[VECTOR_BITS] > s[VECTOR_BITS])
        text_append(&said, ", with %s in place of %s", vectors_text(fast).s, vectors_text(slow).s);
    else if (f[VECTOR_BITS] == s[VECTOR_BITS] && f[ITERATIONS] * DIFFERS_FROM < s[ITERATIONS])
        text_append(&said, ", with its loop unrolled");
    if (s[STACK_ACCESSES] >= 2 * s[ITERATIONS] && f[STACK_ACCESSES] < f[ITERATIONS])
        text_append(&said, ", and keeps its variables in registers and not on the stack");
    return said;
}

static text cause_in_l1(const profile *fast, const profile *slow) {
    const double *f = fast->figures, *s = slow->figures;
    double rate = f[INSTRUCTIONS] / f[CYCLES], slow_rate = s[INSTRUCTIONS] / s[CYCLES];
    text said = {""};
    if (bound_at(slow, IN_L1) == BY_LATENCY && s[CHAIN_CYCLES] > DIFFERS_FROM * f[CHAIN_CYCLES])
        said = text_of("its chain of dependent instructions takes %s cycles an element against %s",
                       figure_text(f[CHAIN_CYCLES]).s, figure_text(s[CHAIN_CYCLES]).s);
    if (s[INSTRUCTIONS] > DIFFERS_FROM * f[INSTRUCTIONS])
        text_join(&said, "; and ", fewer_instructions(fast, slow).s);
    if (said.s[0] || !(rate > slow_rate))
        return said;
    said = text_of("it runs no fewer instructions to speak of, but %s a cycle against %s",
                   figure_text(rate).s, figure_text(slow_rate).s);
    if (slow->words[SLOW_NAME].s[0] && !same(slow->words[SLOW_NAME].s, fast->words[SLOW_NAME].s))
        text_append(&said, ", probably because it has no %s instruction", slow->words[SLOW_NAME].s);
    return said;
}

static double gain_at(const profile *p, const profile *other, data_level at) {
    return other->figures[CYCLES + at] / other->figures[CLOCK_GHZ] /
           (p->figures[CYCLES + at] / p->figures[CLOCK_GHZ]);
}

static text counts_of(const profile *p, const profile *other) {
    if (isnan(p->figures[INSTRUCTIONS] + other->figures[INSTRUCTIONS]))
        return (text){""};
    return text_of(" They run %s and %s instructions an element.", figure_text(p->figures[INSTRUCTIONS]).s,
                   figure_text(other->figures[INSTRUCTIONS]).s);
}

static text in_l1(const profile *p, const profile *other) {
    double gain = gain_at(p, other, IN_L1);
    const profile *fast = gain > 1 ? p : other, *slow = gain > 1 ? other : p;
    if (fmax(gain, 1 / gain) < DIFFERS_FROM)
        return text_of("With the data in L1 they are about as fast.%s", counts_of(p, other).s);
    text why = cause_in_l1(fast, slow);
    return text_of("With the data in L1, %s is %.1f times faster%s%s.", fast->variant, fmax(gain, 1 / gain),
                   why.s[0] ? ": " : "", why.s);
}

/* Where neither waits for data, what holds in L1 is the cause of a ratio that was measured at any size. */
static char *cause_of(const profile *p, const profile *other, double gain) {
    const profile *fast = gain > 1 ? p : other;
    text why = fmax(gain, 1 / gain) < DIFFERS_FROM ? (text){""} : cause_in_l1(fast, fast == p ? other : p);
    if (!why.s[0])
        return new_text("Neither waits much for its data.%s", counts_of(p, other).s);
    return new_text("Neither waits much for its data, and %s wins because %s.", fast->variant, why.s);
}

static bool only_has(const profile *p, const profile *other, const char *word) {
    return strstr(p->words[ON_LONG_ARRAYS].s, word) && !strstr(other->words[ON_LONG_ARRAYS].s, word);
}

/* What p does for long arrays that the other does not. */
static text techniques(const profile *p, const profile *other) {
    text said = text_of("%s", only_has(p, other, PREFETCHES) ? "prefetches" : "");
    if (only_has(p, other, NON_TEMPORAL))
        text_join(&said, " and ", "uses non-temporal stores, which do not read the output first");
    return said;
}

static text beyond_l1(const profile *p, const profile *other, data_level at) {
    bool waits = bound_at(p, at) == BY_MEMORY, other_waits = bound_at(other, at) == BY_MEMORY;
    const profile *fast = gain_at(p, other, at) > 1 ? p : other, *slow = fast == p ? other : p;
    if (!waits && !other_waits)
        return text_of("Neither waits much for data %s.", level_places[at]);
    text said =
        text_of("With the data %s, %s for it", level_places[at],
                waits && other_waits ? "both wait" : text_of("%s waits", (waits ? p : other)->variant).s);
    if (gain_at(slow, fast, IN_L1) > DIFFERS_FROM)
        text_append(&said, ", so that lead is lost");
    else if (gain_at(fast, slow, at) * DIFFERS_FROM < gain_at(fast, slow, IN_L1))
        text_append(&said, ", so the gap narrows");
    if (techniques(fast, slow).s[0] && gain_at(fast, slow, at) > 1.1)
        text_append(&said, "; only %s %s", fast->variant, techniques(fast, slow).s);
    text_append(&said, ".");
    return said;
}

/* L1 would mislead: the CPU learns so short an array's branches. */
static char *from_branches(const profile *branchy, const profile *other, data_level at) {
    return new_text(
        "With the data %s, %s takes %s cycles an element against %s, probably because its branches on "
        "the data are mispredicted.",
        level_places[at], branchy->variant, figure_text(branchy->figures[CYCLES + at]).s,
        figure_text(other->figures[CYCLES + at]).s);
}

char *difference_between(const profile *p, const profile *other, double known_gain) {
    data_level at = last_level(p) < last_level(other) ? last_level(p) : last_level(other);
    bool has_more = at > IN_L1 && !isnan(gain_at(p, other, at));
    if (has_more && (bound_at(p, at) == BY_BRANCHES) != (bound_at(other, at) == BY_BRANCHES))
        return bound_at(p, at) == BY_BRANCHES ? from_branches(p, other, at) : from_branches(other, p, at);
    if (!isnan(known_gain) && bound_at(p, at) != BY_MEMORY && bound_at(other, at) != BY_MEMORY)
        return cause_of(p, other, known_gain);
    return new_text("%s%s%s", in_l1(p, other).s, has_more ? " " : "",
                    has_more ? beyond_l1(p, other, at).s : "");
}
