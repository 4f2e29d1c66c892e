#include "report/prose/profile.h"

#include "findings/causes.h"
#include <stdlib.h>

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

/* "imul and add", or "addss and a store with its reload" */
static text chain_text(const profile *p) {
    text words = p->words[CHAIN_NAMES], said = {""};
    for (char *rest = words.s, *word; (word = strsep(&rest, " "));)
        text_join(&said, rest ? ", " : " and ",
                  same(word, THROUGH_MEMORY) ? "a store with its reload" : word);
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

/* A cause is given with the figures that it rests on, or is called probable. */
static text cause_text(const profile *p, data_level at) {
    const double *f = p->figures;
    switch (bound_at(p, at)) {
    case BY_LATENCY:
        return by_latency(p, at);
    case BY_INSTRUCTIONS:
        return text_of(
            "it is bound by its instructions: it runs %s an element, at %s a cycle, and its longest "
            "chain takes %s of its %s cycles an element.",
            figure_text(f[INSTRUCTIONS]).s, figure_text(f[INSTRUCTIONS] / f[CYCLES]).s,
            figure_text(f[CHAIN_CYCLES]).s, figure_text(f[CYCLES]).s);
    case BY_BRANCHES:
        return text_of(
            "it is probably bound by mispredicted branches: a branch goes its less usual way %s "
            "times an element. It takes %s cycles an element in L2, against %s on an array so short "
            "that the CPU learns it.",
            figure_text(f[MIXED_BRANCHES]).s, figure_text(f[CYCLES + IN_L2]).s, figure_text(f[CYCLES]).s);
    default:
        return text_of("it is bound by %s: it takes %s cycles an element, against %s in L1, so it waits for "
                       "data for about %.0f%% of the time.",
                       at == IN_MEMORY ? "memory" : "that cache", figure_text(f[CYCLES + at]).s,
                       figure_text(f[CYCLES]).s, 100 * (1 - f[CYCLES] / f[CYCLES + at]));
    }
}

static text advice_text(const profile *p, advice a) {
    static const char *const usual[ADVICE_COUNT] = {
        [STORE_AFTERWARDS] = "Keep that value in a register, and store it after the loop.",
        [SHORTEN_THE_CHAIN] =
            ("Shorten the chain: do the rest of each iteration's work apart from it, or work "
             "on several independent pieces at once."),
        [KEEP_MORE_SUMS] = "Break the chain: keep more independent sums, and add them after the loop.",
        [USE_VECTORS] = "Use vector instructions, each of which works on several elements.",
        [WIDEN_VECTORS] = "Use wider vectors if the CPU has them, or unroll the loop.",
        [UNROLL] = "Unroll the loop, so that fewer of its instructions only count and branch.",
        [LITTLE_IS_LEFT] = ("Its vectors are wide and few of its instructions only count and branch, so "
                            "little is left to gain here."),
        [REPLACE_THE_BRANCH] = "Replace the branch with a conditional move, a minimum or maximum, or a mask.",
    };
    const double *f = p->figures;
    if (a.kind == LEAVE_THE_STACK)
        return text_of(
            "Its variables are on the stack, which takes %s of its %s loads and stores an element. "
            "Turn on optimisation, or keep them in registers.",
            figure_text(f[STACK_ACCESSES]).s, figure_text(f[LOADS] + f[STORES]).s);
    if (a.kind == AVOID_SLOW_INSTRUCTION)
        return text_of("That is few a cycle. The likely cause is %s, %s.", p->words[SLOW_NAME].s,
                       p->words[SLOW_REASON].s);
    if (a.kind == MOVE_FEWER_BYTES)
        return text_of("Fewer instructions will gain little. Move fewer bytes, or use more cores%s%s.",
                       a.could_prefetch ? "; prefetching keeps more loads in flight" : "",
                       a.could_stream ? "; non-temporal stores save reading an output that is only written"
                                      : "");
    return text_of("%s%s", usual[a.kind],
                   a.kind == KEEP_MORE_SUMS && f[VECTOR_BITS] == 0 ? " A vector's lanes are such sums." : "");
}

static text gpu_advice(const profile *p) {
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

static void write_instruction(FILE *out, const listing_line *line, int width) {
    if (line->count)
        fprintf(out, "%7zu %c %-*s%s\n", line->count, line->is_on_chain ? '*' : ' ',
                line->place.s[0] ? width + 2 : 0, line->instruction.s, line->place.s);
    else
        fprintf(out, "%s\n", line->instruction.s);
}

static void write_hot_loop(const page *out, const profile *p) {
    char *code = NULL;
    size_t length;
    int width = 0;
    bool has_chain = has_cycles(p);
    if (!p->line_count)
        return;
    for (size_t i = 0; i < p->line_count; i++)
        width = (int)fmax(width, (double)strlen(p->lines[i].instruction.s));
    FILE *lines = open_memstream(&code, &length);
    for (const listing_line *line = p->lines; line < p->lines + p->line_count; line++) {
        if (line->source.s[0] && (line == p->lines || !same(line->place.s, line[-1].place.s)))
            fprintf(lines, "%10s; %s\n", "", line->source.s);
        write_instruction(lines, line, width);
        has_chain = has_chain || line->is_on_chain;
    }
    fclose(lines);
    if (is_of_cpu(p))
        page_paragraph(out, "The hot loop, with how often each instruction ran at n = %.0f.%s",
                       p->figures[FOLLOWED_N], has_chain ? " * marks the longest chain." : "");
    page_code(out, "", code);
    free(code);
}

static void write_cpu_figures(const page *out, const profile *p) {
    const double *f = p->figures;
    text cycles = {""};
    for (data_level at = IN_L1; at < LEVEL_COUNT; at++)
        if (!isnan(f[CYCLES + at]))
            text_join(&cycles, ", ", text_of("%s %s", figure_text(f[CYCLES + at]).s, level_places[at]).s);
    if (!isnan(f[LOADS]))
        page_item(out, "For each element: %s instructions, %s loads and %s stores. Vector width: %s.",
                  figure_text(f[INSTRUCTIONS]).s, figure_text(f[LOADS]).s, figure_text(f[STORES]).s,
                  f[VECTOR_BITS] == 0 ? "none, it is scalar" : width_text(p).s);
    else if (!isnan(f[INSTRUCTIONS]))
        page_item(out, "For each element: %s instructions.", figure_text(f[INSTRUCTIONS]).s);
    if (has_cycles(p))
        page_item(out, "Cycles for each element, at %.2f GHz: %s.", f[CLOCK_GHZ], cycles.s);
    text more =
        text_of("%s", strstr(p->words[ON_LONG_ARRAYS].s, ANOTHER_LOOP) ? "begins in another loop" : "");
    if (strstr(p->words[ON_LONG_ARRAYS].s, PREFETCHES))
        text_join(&more, ", and ", "prefetches");
    if (strstr(p->words[ON_LONG_ARRAYS].s, NON_TEMPORAL))
        text_join(&more, ", and ", "uses non-temporal stores");
    if (more.s[0])
        page_item(out, "On long arrays it %s.", more.s);
}

static void write_reason(const page *out, const profile *p, data_level at, const char *where) {
    if (bound_at(p, at) != NOT_KNOWN)
        page_paragraph(out, "With the data %s, %s %s", where, cause_text(p, at).s,
                       advice_text(p, advice_at(p, at)).s);
}

static void write_reasons(const page *out, const profile *p) {
    data_level last = last_level(p);
    bool is_alike =
        last > IN_L1 && bound_at(p, last) == bound_at(p, IN_L1) && !is_slowed_by_its_chain(p, last);
    write_reason(out, p, IN_L1, is_alike ? text_of("in L1 and %s alike", level_places[last]).s : "in L1");
    if (last > IN_L1 && !is_alike)
        write_reason(out, p, last, level_places[last]);
}

static void write_gpu_figures(const page *out, const profile *p) {
    const double *f = p->figures;
    page_item(out, "The function %s, as built for %s.", p->words[GPU_FUNCTION].s,
              p->words[GPU_ARCHITECTURE].s);
    page_item(out, "Registers a thread: %.0f. Spills and other accesses to local memory: %.0f.", f[REGISTERS],
              f[SPILLS]);
    page_item(out, "Static shared memory a block: %.0f bytes. Widest load from global memory: %s.",
              f[SHARED_BYTES], f[LOAD_BITS] > 0 ? text_of("%.0f bits", f[LOAD_BITS]).s : "none");
    if (!isnan(f[OCCUPANCY]))
        page_item(out, "Theoretical occupancy, with %.0f threads a block: %.0f%%.", f[BLOCK_THREADS],
                  100 * f[OCCUPANCY]);
}

void write_profile(const page *out, const profile *p, const char *title) {
    bool is_of_gpu = !isnan(p->figures[REGISTERS]);
    page_heading(out, 3, "%s", title);
    if (is_of_cpu(p) || is_of_gpu) {
        (is_of_gpu ? write_gpu_figures : write_cpu_figures)(out, p);
        page_end_list(out);
    }
    write_hot_loop(out, p);
    if (has_cycles(p))
        write_reasons(out, p);
    if (p->source_line_count)
        write_gpu_lines(out, p);
    if (gpu_advice(p).s[0])
        page_paragraph(out, "%s", gpu_advice(p).s);
    if (p->words[PROFILE_NOTE].s[0])
        page_paragraph(out, "%s", p->words[PROFILE_NOTE].s);
}
