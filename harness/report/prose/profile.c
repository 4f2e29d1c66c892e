#include "report/prose/profile.h"

#include <stdlib.h>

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
    text more = text_of("%s", on_long_arrays(p, ANOTHER_LOOP) ? "runs another loop" : "");
    if (on_long_arrays(p, PREFETCHES))
        text_join(&more, ", and ", "prefetches");
    if (on_long_arrays(p, NON_TEMPORAL))
        text_join(&more, ", and ", "uses non-temporal stores");
    if (more.s[0])
        page_item(out, "On long arrays it %s.", more.s);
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
