/* Says what holds a CPU kernel back, with the figures that this rests on, and what to try. */
#include "report/prose/profile.h"

#include "base/alloc.h"

/* "imul and add", or "addss and a store with its reload" */
static text chain_text(const profile *p) {
    text words = p->words[CHAIN_NAMES], said = {""};
    for (char *rest = words.s, *word; (word = strsep(&rest, " "));)
        text_join(&said, rest ? ", " : " and ",
                  same(word, THROUGH_MEMORY)   ? "a store with its reload"
                  : same(word, THROUGH_A_LOAD) ? "a load whose address comes from the last one"
                                               : word);
    return said.s[0] ? said : text_of("the marked instructions");
}

/* The chain is worked out from measured latencies, and may come to a little more than the kernel takes. */
static text by_latency(const profile *p, data_level at) {
    const double *f = p->figures;
    bool is_long = is_slowed_by_its_chain(p, at);
    double chain = f[is_long ? LONG_CHAIN_CYCLES : CHAIN_CYCLES], cycles = f[CYCLES + (is_long ? at : IN_L1)];
    return text_of(
        "it is bound by latency: each iteration waits for the one before, through %s. On this CPU "
        "that chain accounts for %s of its %s cycles an element.%s",
        chain_text(p).s, chain < 0.97 * cycles ? figure_text(chain).s : "all", figure_text(cycles).s,
        is_long ? " It is faster in L1 only because the inner loop is short there, so that the CPU "
                  "overlaps one pass with the next."
                : "");
}

static text by_waiting(const profile *p, data_level at) {
    const double *f = p->figures;
    return text_of("it is bound by %s: it takes %s cycles an element, against %s in L1, so it waits for data "
                   "for about %.0f%% of the time.",
                   at == IN_MEMORY ? "memory" : "that cache", figure_text(f[CYCLES + at]).s,
                   figure_text(f[CYCLES]).s, 100 * (1 - f[CYCLES] / f[CYCLES + at]));
}

static text not_known(const profile *p, data_level at) {
    const double *f = p->figures;
    if (at > IN_L1)
        return text_of("what bounds it is not known. It takes %s cycles an element there, against %s in L1.",
                       figure_text(f[CYCLES + at]).s, figure_text(f[CYCLES]).s);
    if (isnan(f[CHAIN_CYCLES]))
        return text_of("what bounds it is not known.");
    return text_of("what bounds it is not known: it runs %s instructions a cycle, and neither its longest "
                   "chain, of %s cycles an element, nor any hazard that was seen accounts for its %s.",
                   figure_text(f[INSTRUCTIONS] / f[CYCLES]).s, figure_text(f[CHAIN_CYCLES]).s,
                   figure_text(f[CYCLES]).s);
}

static text cause_text(const profile *p, data_level at, cause c) {
    const double *f = p->figures;
    if (c.seen && c.seen->hazard)
        return text_of("it is bound by one costly step: %s", observed_cause(p, c.seen).s);
    switch (c.by) {
    case BY_LATENCY:
        return by_latency(p, at);
    case BY_INSTRUCTIONS:
        return text_of("it is bound by its instructions: it runs %s an element, at %s a cycle.",
                       figure_text(f[INSTRUCTIONS]).s, figure_text(f[INSTRUCTIONS] / f[CYCLES]).s);
    case BY_BRANCHES:
        return text_of(
            "it is probably bound by mispredicted branches: a branch goes its less usual way %s "
            "times an element. It takes %s cycles an element in L2, against %s on an array so short "
            "that the CPU learns it.",
            figure_text(f[MIXED_BRANCHES]).s, figure_text(f[CYCLES + IN_L2]).s, figure_text(f[CYCLES]).s);
    case BY_MEMORY:
        return text_of("%s %s", by_waiting(p, at).s,
                       c.seen                ? observed_cause(p, c.seen).s
                       : c.kind == STREAMING ? "Its accesses are contiguous."
                                             : "What makes it wait is not known.");
    default:
        return not_known(p, at);
    }
}

static text advice_on_bandwidth(const profile *p, data_level at) {
    bool could_stream = false;
    EACH_OBSERVATION (o, p)
        could_stream = could_stream || (o->pattern == CONTIGUOUS && o->stores && o->figures[SHARE] > 0.1);
    return text_of(
        "Fewer instructions will gain little. Move fewer bytes, by "
        "doing all the work on a block while it is in the cache, or use more cores%s%s.",
        at == IN_MEMORY && !on_long_arrays(p, PREFETCHES) ? "; prefetching keeps more loads in flight" : "",
        at == IN_MEMORY && could_stream && !on_long_arrays(p, NON_TEMPORAL)
            ? "; non-temporal stores save reading an output that is only written"
            : "");
}

static text advice_text(const profile *p, data_level at, cause c) {
    static const char *const usual[CAUSE_KIND_COUNT] = {
        [NO_CAUSE] = "",
        [CHAIN_THROUGH_MEMORY] =
            ("Keep that value in a register, and store it after the loop. If the data "
             "chooses the place, as in a histogram, count into several copies by turns."),
        [CHAIN_OF_LOADS] = "Follow several chains at once, or work the addresses out without loading them.",
        [SCALAR_CODE] =
            "Its code is scalar. Use vector instructions, each of which works on several elements.",
        [NARROW_VECTORS] = "Use wider vectors if the CPU has them, or unroll the loop.",
        [LOOP_OVERHEAD] = "Unroll the loop, so that fewer of its instructions only count and branch.",
        [MANY_INSTRUCTIONS] =
            ("Its vectors are wide and few of its instructions only count and branch, so any "
             "gain must come from doing less work."),
        [MISPREDICTION] = "Replace the branch with a conditional move, a minimum or maximum, or a mask.",
    };
    const double *f = p->figures;
    switch (c.kind) {
    case OBSERVED:
        return text_of("%s", observed_advice(p, c.seen));
    case ON_THE_STACK:
        return text_of(
            "Its variables are on the stack, which takes %s of its %s loads and stores an element. "
            "Keep them in registers, as a compiler does from -O1 on.",
            figure_text(f[STACK_ACCESSES]).s, figure_text(f[LOADS] + f[STORES]).s);
    case CHAIN: /* a chain that is stored as it goes is no mere sum */
        return text_of(
            "%s", f[STORES] >= f[ITERATIONS] / 2
                      ? "Shorten the chain: do the rest of each iteration's work apart from it, or work on "
                        "several independent pieces at once."
                      : "Work on several independent chains at once, as a vector's lanes do. For a sum, keep "
                        "several partial sums, and add them after the loop.");
    case STREAMING:
        return advice_on_bandwidth(p, at);
    default:
        return text_of("%s", usual[c.kind]);
    }
}

static void write_reason(const page *out, const profile *p, data_level at, const char *where) {
    const cause c = cause_at(p, at);
    const bool shows_its_stack = c.by == NOT_KNOWN && lives_on_the_stack(p);
    const text advice = advice_text(p, at, shows_its_stack ? (cause){.kind = ON_THE_STACK} : c);
    page_paragraph(out, "With the data %s, %s%s%s", where, cause_text(p, at, c).s, advice.s[0] ? " " : "",
                   advice.s);
}

/* A compiler's remarks are terse, and gcc's first one below is also what it says of a loop that it could
 * vectorise but finds not worth it. */
static void write_remarks(const page *out, const profile *p) {
    static const struct {
        const char *remark, *meaning;
    } known[] = {
        {"*no vectype*",
         " At -O2, gcc vectorises only a loop that needs no tail and no test of overlap: try -O3."},
        {"*clobbers memory*,*library call*",
         " A call is in the way. If it is of sqrt, -fno-math-errno turns it into an instruction."},
        {"*reorder floating*",
         " A vector adds in another order, which -ffast-math or an omp simd reduction allows."},
        {"*dependence*,*alias*,*array bounds*",
         " Either an iteration needs the last one's result, or restrict would "
         "tell it that the arrays do not overlap."},
    };
    const char *remarks = p->words[VECTORISER_REMARKS].s, *meaning = "";
    for (size_t i = 0; i < COUNT_OF(known); i++)
        meaning = !*meaning && list_matches(known[i].remark, remarks) ? known[i].meaning : meaning;
    if (same(remarks, VECTORISER_IS_OFF) && cause_at(p, IN_L1).kind == SCALAR_CODE)
        page_paragraph(out,
                       "This row is built with the compiler's vectoriser off, as the scalar baseline; c_O3 "
                       "has it on.");
    if (*remarks && !same(remarks, VECTORISER_IS_OFF))
        page_paragraph(out, "The compiler did not vectorise this loop, and says why: \"%s\".%s", remarks,
                       meaning);
}

static void write_threads(const page *out, const profile *p) {
    const observation *o = cause_on_threads(p);
    if (!isnan(p->figures[THREADS_TRIED]))
        page_paragraph(out, "On %.0f threads it is %.2f times as fast as on one.%s%s%s%s",
                       p->figures[THREADS_TRIED], p->figures[THREAD_SPEEDUP], o ? " Its " : "",
                       o ? observed_cause(p, o).s : "", o ? " " : "", o ? observed_advice(p, o) : "");
}

void write_reasons(const page *out, const profile *p) {
    const data_level last = last_level(p);
    const cause named[] = {cause_at(p, IN_L1), cause_at(p, last), {.seen = cause_on_threads(p)}};
    const bool is_alike = last > IN_L1 && named[0].by == named[1].by && named[0].kind == named[1].kind &&
                          named[0].seen == named[1].seen && !is_slowed_by_its_chain(p, last);
    write_reason(out, p, IN_L1, is_alike ? text_of("in L1 and %s alike", level_places[last]).s : "in L1");
    if (last > IN_L1 && !is_alike)
        write_reason(out, p, last, level_places[last]);
    if (strstr(p->words[CHAIN_NAMES].s, THROUGH_MEMORY) && named[0].by != BY_LATENCY &&
        !lives_on_the_stack(p))
        page_paragraph(out,
                       "Its longest chain goes through one place in memory, which each iteration loads and "
                       "stores again. That does not bound it here, but may on a CPU that forwards a store "
                       "more slowly.");
    write_threads(out, p);
    write_remarks(out, p);
    write_observations(out, p, named, COUNT_OF(named));
}
