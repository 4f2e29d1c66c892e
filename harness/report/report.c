#include "report/report.h"

#include "base/alloc.h"
#include "base/files.h"
#include "report/analysis.h"
#include "report/compare.h"
#include "report/derived.h"
#include "report/figures.h"
#include "report/parts.h"
#include <errno.h>
#include <stdlib.h>

static bool has_timed(const study *s, const source *from, row_class wanted) {
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            if (line->number && line->kernel->from == from && class_of(line) == wanted)
                return true;
    return false;
}

static void describe_source(const page *out, const study *s, const source *from) {
    const facts *f = &from->facts;
    bool has_gpu = *facts_get(f, "gpu");
    text whose = s->source_count > 1 ? text_of("Rows marked %s ran here. ", from->name.s) : (text){""};
    page_paragraph(out, "%sCPU: %s, %s %s. GPU: %s%s.", whose.s, facts_get(f, "cpu"), facts_get(f, "cores"),
                   facts_number(f, "cores") == 1 ? "core" : "cores", has_gpu ? "" : "none, because ",
                   facts_get(f, has_gpu ? "gpu" : "gpu_missing"));
    text gpu_rows = text_of(" GPU rows have a %s cache, and time the kernel alone, without transfers%s.",
                            facts_get(f, "gpu_cache"),
                            has_timed(s, from, GPU_TRIP) ? ", unless they name a memory mode" : "");
    page_paragraph(out,
                   "Measured %s; timed runs a cell: %s. CPU rows have a %s cache, and one thread unless they "
                   "say otherwise.%s",
                   facts_get(f, "date"), facts_get(f, "runs"), facts_get(f, "cache"),
                   has_timed(s, from, GPU_KERNEL) ? gpu_rows.s : "");
    if ((double)from->groups_stored < facts_number(f, "groups"))
        page_paragraph(out, "This run is not finished: it has %zu of its %s groups.", from->groups_stored,
                       facts_get(f, "groups"));
}

static void write_opening(const page *out, const study *s) {
    EACH_SOURCE (from, s)
        describe_source(out, s, from);
    if (s->source_count > 1)
        page_paragraph(out,
                       "Each baseline comes from the first of these runs that has it. A speedup between two "
                       "machines compares the machines as well as the code.");
}

static void write_reading_notes(const page *out) {
    static const char *const notes[] = {
        "A speedup is the baseline's mean time divided by the variant's. It is unpaired: the two means are "
        "taken apart. The ratios to the libraries are paired, round by round, which cancels drift.",

        "These workloads do almost no arithmetic for each byte. Once the arrays outgrow the cache, a wider "
        "register gains little, and what counts is how many bytes a kernel keeps in flight from memory. The "
        "memory ceiling is the limit of that: the rated speed of the card's pins, or the best that plain "
        "read or copy loops reached on the CPU with the same threads. The CPU's is itself a measurement, so "
        "a good kernel can pass it.",

        "An ordinary store first reads the cache line that it overwrites. Out of cache, that wasted read "
        "holds scalar and SIMD loops that write an array to much the same speed. Non-temporal stores skip "
        "it, and the tuned variants use them on large arrays.",

        "A debug build keeps every variable in memory. A speedup over it is partly the compiler's, which is "
        "why optimised C stands beside it.",

        "Prefetching means two things. Inside a kernel, it asks the card's cache for a later tile while this "
        "one is worked on; the GPU variant that prefetches does that. In the original lab it means sending "
        "data to the card before a kernel needs it, as the memory modes streamed and managed_prefetch do. A "
        "GPU "
        "row that names no mode starts as if that had been done, and does not count the time.",
    };
    page_heading(out, 2, "How to read the numbers");
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        page_item(out, "%s", notes[i]);
    page_end_list(out);
}

/* The user's own Markdown, as it is. Nothing ever writes that file. */
static bool include_analysis(const page *out, const char *root, error *e) {
    size_t length;
    char *analysis = read_file(root, "analysis.md", &length);
    if (!analysis)
        return errno == ENOENT || BAD_INPUT(e, "cannot read %s/analysis.md: %s", root, strerror(errno));
    bool ok = strlen(analysis) == length ||
              BAD_INPUT(e, "%s/analysis.md is not UTF-8 text; save it as UTF-8", root);
    const char *c = after_byte_order_mark(analysis);
    if (*c != '#')
        page_heading(out, 2, "Analysis");
    for (; *c; c++)
        if (*c != '\r' || c[1] != '\n')
            fputc(*c, out->out);
    fputs("\n\n", out->out);
    free(analysis);
    return ok;
}

static bool write_markdown(const study *s, const figure_list *figures, const char *root, error *e) {
    draft d;
    if (!draft_open(&d, root, "report.md", e))
        return false;
    const page out = {d.stream, true};
    text machines = {""};
    EACH_SOURCE (from, s)
        text_join(&machines, " and ", from->name.s);
    fputs("<!-- Generated by isalab report. Write in analysis.md, which is included here and never "
          "overwritten. -->\n\n",
          out.out);
    page_heading(&out, 1, "isalab report: %s", machines.s);
    write_opening(&out, s);
    page_heading(&out, 2, "The lab's tables");
    write_lab_tables(&out, s, true);
    write_crossovers(&out, s);
    write_sources(&out, s);
    write_trips(&out, s);
    write_ceilings(&out, s);
    write_effects(&out, s);
    if (!include_analysis(&out, root, e)) {
        draft_discard(&d);
        return false;
    }
    figures_show(&out, figures);
    write_reading_notes(&out);
    write_peer_tables(&out, s);
    write_every_cell(&out, s);
    write_hand_in(&out, s);
    write_correctness(&out, s);
    write_variants(&out, s);
    write_machines(&out, s);
    return draft_commit(&d, e);
}

bool write_report(const char *const folders[], size_t count, const char *root, error *e) {
    const char *derived = count == 1 ? folders[0] : root;
    study s;
    figure_list figures = {0};
    bool ok = study_load(&s, folders, count, e);
    if (ok)
        figures = figures_choose(&s);
    ok = ok && make_folders(root, e) && write_derived_numbers(&s, derived, e) &&
         write_derived_layout(&s, derived, e) && write_derived_sources(&s, derived, e) &&
         write_derived_roofline(&s, derived, e) && figures_draw(&figures, derived, root, e) &&
         write_markdown(&s, &figures, root, e) && figures_retire_old(&figures, root, e);
    free(figures.items);
    study_free(&s);
    return ok;
}

static bool print_tables(const char *folder, bool bench, error *e) {
    const page out = {stdout, false};
    study s;
    bool ok = study_load(&s, &folder, 1, e);
    if (ok) {
        putchar('\n');
        write_opening(&out, &s);
        if (!bench)
            write_lab_tables(&out, &s, false);
        else if (!write_peer_tables(&out, &s))
            page_paragraph(&out, "No tuned variant was timed beside a peer, so there is nothing to compare.");
    }
    study_free(&s);
    return ok;
}

bool print_lab_tables(const char *folder, error *e) {
    return print_tables(folder, false, e);
}

bool print_bench(const char *folder, error *e) {
    return print_tables(folder, true, e);
}
