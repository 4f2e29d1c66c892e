/* The first paragraphs of a page: what was measured, and where. */
#include "report/prose/prose.h"

#include "findings/effects.h"

static bool has_timed(const result_set *s, const source *from, row_class wanted) {
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            if (line->number && line->kernel->from == from && class_of(line) == wanted)
                return true;
    return false;
}

static void describe_noise(const page *out, const census *c) {
    text said = {""};
    if (c->disturbed)
        text_join(&said, " ",
                  text_of("Cells that stayed disturbed, marked ¶: %zu of %zu.", c->disturbed, c->timed).s);
    if (c->periodic)
        text_join(&said, " ",
                  text_of("Cells whose kernel is itself slow every few calls, which count in full: %zu.",
                          c->periodic)
                      .s);
    if (said.s[0])
        page_paragraph(out, "%s", said.s);
}

static void describe_source(const page *out, const result_set *s, const source *from) {
    const facts *f = &from->facts;
    bool has_gpu = *facts_get(f, "gpu");
    text whose = s->source_count > 1 ? text_of("Rows marked %s ran here. ", from->name.s) : (text){""};
    page_paragraph(out, "%sCPU: %s, %s %s. GPU: %s%s.", whose.s, facts_get(f, "cpu"), facts_get(f, "cores"),
                   facts_number(f, "cores") == 1 ? "core" : "cores", has_gpu ? "" : "none, because ",
                   facts_get(f, has_gpu ? "gpu" : "gpu_missing"));
    text gpu_rows = text_of(" GPU rows have a %s cache, and time the kernel alone, without transfers%s.",
                            facts_get(f, "gpu_cache"),
                            has_timed(s, from, GPU_END_TO_END) ? ", unless they name a memory mode" : "");
    census cells = census_of(s, from);
    text runs = text_of(cells.fewest_runs == cells.most_runs ? "%zu" : "%zu to %zu", cells.fewest_runs,
                        cells.most_runs);
    page_paragraph(out,
                   "Measured %s; timed runs a cell: %s. CPU rows have a %s cache, and one thread unless they "
                   "say otherwise.%s",
                   facts_get(f, "date"), runs.s, facts_get(f, "cache"),
                   has_timed(s, from, GPU_KERNEL) ? gpu_rows.s : "");
    describe_noise(out, &cells);
    if (facts_number(f, "l2_bytes") + facts_number(f, "l3_bytes") == 0)
        page_paragraph(out,
                       "The CPU's cache sizes are unknown, so no CPU row is marked as fitting in cache.%s",
                       *facts_get(f, "assumed_cache_bytes")
                           ? text_of(" Arrays of up to %s in all were treated as if they did.",
                                     bytes_text(facts_number(f, "assumed_cache_bytes")).s)
                                 .s
                           : "");
    if (facts_number(f, "short_call_turns") > 1)
        page_paragraph(out, "Where a call is short, each run is the median of up to %s.",
                       facts_get(f, "short_call_turns"));
    if ((double)from->groups_stored < facts_number(f, "groups"))
        page_paragraph(out, "This run is not finished: it has %zu of its %s groups.", from->groups_stored,
                       facts_get(f, "groups"));
}

void write_opening(const page *out, const result_set *s) {
    EACH_SOURCE (from, s)
        describe_source(out, s, from);
    if (s->source_count > 1)
        page_paragraph(out,
                       "Each baseline comes from the first of these runs that has it. A speedup between two "
                       "machines compares the machines as well as the code.");
}
