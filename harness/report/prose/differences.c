/* Says why one CPU kernel is faster than another. */
#include "report/prose/profile.h"

#include "base/alloc.h"
#include "findings/causes.h"

static text vectors_text(const profile *p) {
    double bits = p->figures[VECTOR_BITS];
    return bits > 0 ? text_of("%.0f-bit vectors", bits) : text_of("scalar code");
}

/* It is "" if the profiles show no cause. */
static text advantage_text(const profile *fast, const profile *slow) {
    const double *f = fast->figures, *s = slow->figures;
    const advantage a = advantage_of(fast, slow);
    text said = {""};
    if (a.has_shorter_chain)
        said = text_of("its chain of dependent instructions takes %s cycles an element against %s",
                       figure_text(f[CHAIN_CYCLES]).s, figure_text(s[CHAIN_CYCLES]).s);
    if (a.has_fewer_instructions)
        text_append(&said, "%sit runs %s instructions an element against %s", said.s[0] ? "; and " : "",
                    figure_text(f[INSTRUCTIONS]).s, figure_text(s[INSTRUCTIONS]).s);
    if (a.has_wider_vectors)
        text_append(&said, ", with %s in place of %s", vectors_text(fast).s, vectors_text(slow).s);
    if (a.is_unrolled)
        text_append(&said, ", with its loop unrolled");
    if (a.keeps_to_registers)
        text_append(&said, ", and keeps its variables in registers and not on the stack");
    if (a.has_higher_rate)
        said =
            text_of("it runs no fewer instructions to speak of, but %s a cycle against %s",
                    figure_text(f[INSTRUCTIONS] / f[CYCLES]).s, figure_text(s[INSTRUCTIONS] / s[CYCLES]).s);
    if (a.spared)
        text_append(&said, "%sit is spared the costly step that bounds %s, %s", said.s[0] ? "; and " : "",
                    slow->variant, observed_step(a.spared).s);
    return said;
}

static text counts_of(const profile *p, const profile *other) {
    if (isnan(p->figures[INSTRUCTIONS] + other->figures[INSTRUCTIONS]))
        return (text){""};
    return text_of(" They run %s and %s instructions an element.", figure_text(p->figures[INSTRUCTIONS]).s,
                   figure_text(other->figures[INSTRUCTIONS]).s);
}

/* Without cycles, neither can be called the faster. */
static char *by_counts_alone(const profile *p, const profile *other) {
    const profile *fewer = p->figures[INSTRUCTIONS] < other->figures[INSTRUCTIONS] ? p : other;
    text why = advantage_text(fewer, fewer == p ? other : p);
    if (!why.s[0])
        return new_text("Only their instructions can be compared.%s", counts_of(p, other).s);
    return new_text("Only their instructions can be compared, and %s has fewer: %s.", fewer->variant, why.s);
}

static text in_l1(const profile *p, const profile *other) {
    double gain = gain_at(p, other, IN_L1);
    const profile *fast = gain > 1 ? p : other;
    if (fmax(gain, 1 / gain) < DIFFERS_FROM)
        return text_of("With the data in L1 they are about as fast.%s", counts_of(p, other).s);
    text why = advantage_text(fast, fast == p ? other : p);
    return text_of("With the data in L1, %s is %.1f times faster%s%s.", fast->variant, fmax(gain, 1 / gain),
                   why.s[0] ? ": " : "", why.s);
}

/* Where neither waits for data, what holds in L1 is the cause of a ratio that was measured at any size. */
static char *cause_of(const profile *p, const profile *other, double gain) {
    const profile *fast = gain > 1 ? p : other;
    text why = fmax(gain, 1 / gain) < DIFFERS_FROM ? (text){""} : advantage_text(fast, fast == p ? other : p);
    if (!why.s[0])
        return new_text("Neither waits much for its data.%s", counts_of(p, other).s);
    return new_text("Neither waits much for its data, and %s wins because %s.", fast->variant, why.s);
}

static text beyond_l1(const profile *p, const profile *other, const far_difference *d) {
    if (!d->waits && !d->other_waits)
        return text_of("Neither waits much for data %s.", level_places[d->at]);
    text said = text_of("With the data %s, %s for it%s", level_places[d->at],
                        d->waits && d->other_waits ? "both wait"
                                                   : text_of("%s waits", (d->waits ? p : other)->variant).s,
                        d->lead_is_lost  ? ", so that lead is lost"
                        : d->gap_narrows ? ", so the gap narrows"
                                         : "");
    const profile *slow = d->fast == p ? other : p;
    const observation *wasteful = cause_at(slow, d->at).seen;
    if (wasteful && wasteful->pattern && !cause_at(d->fast, d->at).seen)
        text_append(&said, "; only %s has accesses that waste most of each cache line", slow->variant);
    text only = text_of("%s", d->only_fast_prefetches ? "prefetches" : "");
    if (d->only_fast_streams)
        text_join(&only, " and ", "uses non-temporal stores, which do not read the output first");
    if (only.s[0])
        text_append(&said, "; only %s %s", d->fast->variant, only.s);
    text_append(&said, ".");
    return said;
}

/* This says nothing of L1, which would mislead: the CPU learns the branches of so short an array. */
static char *from_branches(const profile *branchy, const profile *other, data_level at) {
    return new_text(
        "With the data %s, %s takes %s cycles an element against %s, probably because its branches on "
        "the data are mispredicted.",
        level_places[at], branchy->variant, figure_text(branchy->figures[CYCLES + at]).s,
        figure_text(other->figures[CYCLES + at]).s);
}

char *difference_between(const profile *p, const profile *other, double known_gain) {
    if (!has_cycles(p) || !has_cycles(other))
        return by_counts_alone(p, other);
    const far_difference d = far_difference_of(p, other);
    if (d.branchy)
        return from_branches(d.branchy, d.branchy == p ? other : p, d.at);
    if (!isnan(known_gain) && !d.waits && !d.other_waits)
        return cause_of(p, other, known_gain);
    return new_text("%s%s%s", in_l1(p, other).s, d.at > IN_L1 ? " " : "",
                    d.at > IN_L1 ? beyond_l1(p, other, &d).s : "");
}
