/* What bounds one kernel. A cause rests on its figures, or is called a guess. */
#include "report/reasons.h"

#include <math.h>

const char *const level_places[LEVEL_COUNT] = {"in L1", "in L2", "in L3", "in memory"};

text figure_text(double figure) {
    if (isnan(figure))
        return text_of("-");
    return figure < 0.0005 ? text_of("0") : number_text(figure);
}

text width_text(const profile *p) {
    double bits = p->figures[VECTOR_BITS];
    if (isnan(bits))
        return text_of("-");
    return bits > 0 ? text_of("%.0f bits", bits) : text_of("scalar");
}

bool is_of_cpu(const profile *p) {
    return !isnan(p->figures[CYCLES]);
}

static bool lives_on_the_stack(const profile *p) {
    return p->figures[STACK_ACCESSES] >= 2 * p->figures[ITERATIONS];
}

static text about_the_stack(const profile *p) {
    const double *f = p->figures;
    return text_of(
        "Its variables are on the stack, which takes %s of its %s loads and stores an element. Turn on "
        "optimisation, or keep them in registers.",
        figure_text(f[STACK_ACCESSES]).s, figure_text(f[LOADS] + f[STORES]).s);
}

/* "imul and add", or "addss and a store with its reload" */
static text chain_text(const profile *p) {
    text words = p->words[CHAIN_NAMES], said = {""};
    for (char *rest = words.s, *word; (word = strsep(&rest, " "));)
        text_join(&said, rest ? ", " : " and ",
                  same(word, THROUGH_MEMORY) ? "a store with its reload" : word);
    return said.s[0] ? said : text_of("the marked instructions");
}

/* The chain is worked out from measured latencies, and may come to a little more than the kernel takes. */
static reason by_latency(const profile *p, data_level at) {
    const double *f = p->figures;
    bool is_long = is_slowed_by_its_chain(p, at);
    double chain = f[is_long ? LONG_CHAIN_CYCLES : CHAIN_CYCLES], cycles = f[CYCLES + (is_long ? at : IN_L1)];
    reason r = {
        text_of("it is bound by latency: each iteration waits for the one before, through %s. On this CPU "
                "that chain accounts for %s of its %s cycles an element.%s",
                chain_text(p).s, chain < 0.97 * cycles ? figure_text(chain).s : "all", figure_text(cycles).s,
                is_long ? " It is faster in L1 only because the inner loop is short there, so that the CPU "
                          "overlaps one pass with the next."
                        : ""),
        {"Break the chain: keep more independent sums, and add them after the loop."}};
    if (lives_on_the_stack(p))
        r.next_step = about_the_stack(p);
    else if (strstr(p->words[CHAIN_NAMES].s, THROUGH_MEMORY))
        r.next_step = text_of("Keep that value in a register, and store it after the loop.");
    else if (f[STORES] >= f[ITERATIONS] / 2)
        r.next_step =
            text_of("Shorten the chain: do the rest of each iteration's work apart from it, or work "
                    "on several independent pieces at once.");
    else if (f[VECTOR_BITS] == 0)
        text_append(&r.next_step, " A vector's lanes are such sums.");
    return r;
}

static reason by_instructions(const profile *p) {
    const double *f = p->figures, a_cycle = f[INSTRUCTIONS] / f[CYCLES];
    reason r = {
        text_of("it is bound by its instructions: it runs %s an element, at %s a cycle, and its longest "
                "chain takes %s of its %s cycles an element.",
                figure_text(f[INSTRUCTIONS]).s, figure_text(a_cycle).s, figure_text(f[CHAIN_CYCLES]).s,
                figure_text(f[CYCLES]).s),
        {"Unroll the loop, so that fewer of its instructions only count and branch."}};
    if (lives_on_the_stack(p))
        r.next_step = about_the_stack(p);
    else if (p->words[SLOW_NAME].s[0] && a_cycle < 2)
        r.next_step = text_of("That is few a cycle. The likely cause is %s, %s.", p->words[SLOW_NAME].s,
                              p->words[SLOW_REASON].s);
    else if (f[VECTOR_BITS] == 0)
        r.next_step = text_of("Use vector instructions, each of which works on several elements.");
    else if (f[VECTOR_BITS] < 256)
        r.next_step = text_of("Use wider vectors if the CPU has them, or unroll the loop.");
    else if (f[INSTRUCTIONS] >= 10 * f[ITERATIONS])
        r.next_step = text_of("Its vectors are wide and few of its instructions only count and branch, so "
                              "little is left to gain here.");
    return r;
}

static reason by_memory(const profile *p, data_level at) {
    const double *f = p->figures;
    const char *already = p->words[ON_LONG_ARRAYS].s;
    reason r = {
        text_of("it is bound by %s: it takes %s cycles an element, against %s in L1, so it waits for data "
                "for about %.0f%% of the time.",
                at == IN_MEMORY ? "memory" : "that cache", figure_text(f[CYCLES + at]).s,
                figure_text(f[CYCLES]).s, 100 * (1 - f[CYCLES] / f[CYCLES + at])),
        {"Fewer instructions will gain little. Move fewer bytes, or use more cores"}};
    if (at == IN_MEMORY && !strstr(already, PREFETCHES))
        text_append(&r.next_step, "; prefetching keeps more loads in flight");
    if (at == IN_MEMORY && !strstr(already, NON_TEMPORAL) && f[STORES] >= f[ITERATIONS] &&
        !lives_on_the_stack(p))
        text_append(&r.next_step, "; non-temporal stores save reading an output that is only written");
    text_append(&r.next_step, ".");
    return r;
}

static reason by_branches(const profile *p) {
    const double *f = p->figures;
    return (reason){
        text_of("it is probably bound by mispredicted branches: a branch goes its less usual way %s times an "
                "element. It takes %s cycles an element in L2, against %s on an array so short that the CPU "
                "learns it.",
                figure_text(f[MIXED_BRANCHES]).s, figure_text(f[CYCLES + IN_L2]).s, figure_text(f[CYCLES]).s),
        {"Replace the branch with a conditional move, a minimum or maximum, or a mask."}};
}

reason reason_at(const profile *p, data_level at) {
    switch (bound_at(p, at)) {
    case BY_LATENCY:
        return by_latency(p, at);
    case BY_INSTRUCTIONS:
        return by_instructions(p);
    case BY_BRANCHES:
        return by_branches(p);
    case BY_MEMORY:
        return by_memory(p, at);
    default:
        return (reason){0};
    }
}

text gpu_advice(const profile *p) {
    const double *f = p->figures;
    text said = {""};
    if (f[SPILLS] > 0)
        text_join(
            &said, " ",
            "It uses local memory, which is as slow as global memory: registers were spilled, or an array is "
            "indexed by a variable.");
    if (f[OCCUPANCY] == 0)
        text_join(&said, " ", text_of("A block does not fit, for its %s.", p->words[OCCUPANCY_LIMIT].s).s);
    else if (f[OCCUPANCY] < 0.75)
        text_join(
            &said, " ",
            text_of("Its %s limit%s its occupancy, which leaves fewer warps to hide the latency of loads.",
                    p->words[OCCUPANCY_LIMIT].s, same(p->words[OCCUPANCY_LIMIT].s, "registers") ? "" : "s")
                .s);
    if (f[LOAD_BITS] > 0 && f[LOAD_BITS] < 128)
        text_join(&said, " ",
                  "Loads of 128 bits, as of a float4, would keep more bytes in flight for each thread.");
    return said;
}
