/* Says why each of the lab's rows is as fast as it is: from its profile where the run has one, and otherwise
 * from its ceiling. */
#include "report/prose/prose.h"

#include "base/alloc.h"
#include "findings/lab_rows.h"
#include "report/prose/profile.h"
#include "statistics/focus.h"
#include "statistics/roofs.h"
#include <stdlib.h>

/* A profile is of one thread or of the GPU's code, so any other row gets NULL. So does a compute-bound row on
 * the CPU: its profile is of a small problem, and says little of a large one that uses each element many
 * times. */
static const profile *profile_for(const section *in, const series *line) {
    const profile *p = *line->params ? NULL : profile_of(in, line, NULL);
    if (p && is_of_cpu(p) && is_compute_bound(in))
        return NULL;
    return p && class_of(line) == (is_of_cpu(p) ? ONE_THREAD : GPU_KERNEL) ? p : NULL;
}

/* "latency", or "memory: stride" */
static text bound_text(const profile *p) {
    const cause c = cause_at(p, last_level(p));
    text said = text_of("%s", c.by == BY_MEMORY && last_level(p) < IN_MEMORY ? "cache"
                              : c.by                                         ? bound_names[c.by]
                                                                             : "not known");
    if (c.seen)
        text_join(&said, ": ", cause_name(c));
    for (char *gap; (gap = strchr(said.s, '_'));)
        *gap = ' ';
    return said;
}

static void write_cpu_table(const page *out, const lab_table *t) {
    data_level last = IN_L1;
    EACH_ROW (row, t)
        if (profile_for(t->section, *row) && last_level(profile_for(t->section, *row)) > last)
            last = last_level(profile_for(t->section, *row));
    grid g = grid_with_header(3, text_of(last > IN_L1
                                             ? "Variant,Bound by,Vectors,Instructions,Cycles in L1,Cycles %s"
                                             : "Variant,Bound by,Vectors,Instructions,Cycles %s",
                                         level_places[last])
                                     .s);
    EACH_ROW (row, t) {
        const profile *p = profile_for(t->section, *row);
        if (!p || !is_of_cpu(p))
            continue;
        const text cells[] = {(*row)->label,
                              bound_text(p),
                              width_text(p),
                              figure_text(p->figures[INSTRUCTIONS]),
                              figure_text(p->figures[CYCLES]),
                              figure_text(p->figures[CYCLES + last])};
        grid_add_texts(&g, cells, g.columns);
    }
    if (grid_has_rows(&g))
        page_paragraph(out, "Instructions and cycles are for each element, on one thread.");
    page_grid(out, &g);
}

static void write_gpu_table(const page *out, const lab_table *t) {
    grid g = grid_with_header(2, "Variant,Function,Registers,Spills,Shared bytes,Widest load,Occupancy");
    EACH_ROW (row, t)
        for (const profile *p = profile_for(t->section, *row); p && p->figures[REGISTERS] >= 0;
             p = profile_of(t->section, *row, p)) {
            const double *f = p->figures;
            bool has_block =
                f[OCCUPANCY] >= 0 && (!(*row)->block || (double)(*row)->block == f[BLOCK_THREADS]);
            const text cells[] = {(*row)->label,
                                  p->words[GPU_FUNCTION],
                                  text_of("%.0f", f[REGISTERS]),
                                  text_of("%.0f", f[SPILLS]),
                                  text_of("%.0f", f[SHARED_BYTES]),
                                  text_of(f[LOAD_BITS] > 0 ? "%.0f bits" : "-", f[LOAD_BITS]),
                                  text_of(has_block ? "%.0f%%" : "-", 100 * f[OCCUPANCY])};
            grid_add_texts(&g, cells, COUNT_OF(cells));
        }
    page_grid(out, &g);
}

/* Explains a difference without profiles. Where the two rows are of different classes, their ceilings are the
 * cause. */
static text from_ceilings(const section *in, const series *line, const series *other, size_t n) {
    const point *p = timed_point(line, n);
    roofs r = roofs_over(in, line, p), before = roofs_over(in, other, timed_point(other, n));
    if (is_end_to_end(line->mode) && is_compute_bound(in))
        return text_of("Its data crosses PCIe, which leaves it %s.", rate_text(in, r.gop_per_s).s);
    if (is_end_to_end(line->mode))
        return text_of(p->bytes > 0 ? "Its data crosses PCIe, so the call moves only %s GB/s."
                                    : "Its data crosses PCIe.",
                       number_text(gb_per_second(p)).s);
    if (r.is_compute_bound)
        return text_of("Its %s %s are %s%s.", number_text(r.gop_per_s).s, operations_unit(in),
                       share_of_peak(in, line, p).s, r.share > 1 ? "" : ", which is the lower roof");
    if (p->in_cache || isnan(r.share))
        return text_of("%s", p->in_cache ? "Its data fits in cache." : "");
    if (class_of(line) != class_of(other) && before.memory > 0)
        return text_of("%s %s GB/s against %s, and it reaches %.0f%% of that.",
                       line->kernel->on_gpu ? "The GPU's memory delivers" : "Its cores can draw",
                       number_text(r.memory).s, number_text(before.memory).s, 100 * r.share);
    return text_of("It reaches %.0f%% of its memory ceiling.", 100 * r.share);
}

static void write_difference(const page *out, const section *in, const series *line, const series *other,
                             size_t n) {
    const profile *p = profile_for(in, line), *q = profile_for(in, other);
    bool has_profiles = p && q && is_of_cpu(p) && is_of_cpu(q), is_same_code = line->kernel == other->kernel;
    double gain_measured = speedup_over(timed_point(other, n), timed_point(line, n)).value;
    char *because = has_profiles ? difference_between(p, q, gain_measured)
                                 : new_text("%s", from_ceilings(in, line, other, n).s);
    const char *about = has_profiles || is_same_code || is_own(line->kernel) ? "" : line->kernel->description;
    page_item(out, "%s is %s.%s%s%s%s", line->label.s, brief_comparison(line, other, n).s, *about ? " " : "",
              about, *because ? " " : "", because);
    free(because);
}

static bool is_first_of_its_kernel(const section *in, const series *line) {
    const series *first = in->series;
    while (first->kernel != line->kernel)
        first++;
    return first == line;
}

static void write_profiles_of(const page *out, const section *in, const series *line, bool with_sass) {
    for (const profile *p = NULL; is_first_of_its_kernel(in, line) && (p = profile_of(in, line, p));) {
        profile shown = *p;
        shown.line_count = is_of_cpu(p) || with_sass ? p->line_count : 0;
        write_profile(out, &shown, text_of("%s: inside %s", in->title.s, line->kernel->name).s);
    }
}

/* NULL unless the simulator has counted the series' kernel, and no earlier series has that kernel. */
static const profile *counts_of(const section *in, const series *line) {
    const profile *p = is_first_of_its_kernel(in, line) ? profile_of(in, line, NULL) : NULL;
    return p && !isnan(p->figures[BYTES_MOVED]) ? p : NULL;
}

/* With no GPU, this is all that the report has of a GPU kernel. */
static void write_simulated_table(const page *out, const section *in) {
    grid g = grid_with_header(
        1, "Variant (simulated),Sectors a request,Bank ways,Active lanes,Bytes moved over needed");
    EACH_SERIES (line, in) {
        const profile *p = counts_of(in, line);
        if (!p)
            continue;
        const double *f = p->figures;
        const text cells[] = {text_of("%s", line->kernel->name), count_text(f[SECTORS_PER_REQUEST]),
                              count_text(f[BANK_CONFLICT_WAYS]), count_text(f[MEAN_ACTIVE_LANES]),
                              count_text(f[BYTES_MOVED] / f[BYTES_NEEDED])};
        grid_add_texts(&g, cells, COUNT_OF(cells));
    }
    if (page_grid(out, &g))
        page_paragraph(out, "These are counts from the simulator, which gives no time. Sectors and bank ways "
                            "are those of each kernel's worst line.");
}

static bool has_differences(const lab_table *t) {
    EACH_ROW (row, t)
        if (compared_with(t, *row))
            return true;
    return false;
}

/* Profiles are measured on their own, so they stand even when the rows' times were disturbed. */
static bool has_reasons(const section *in) {
    lab_table t = lab_table_of(in);
    bool any = has_differences(&t);
    EACH_ROW (row, &t)
        any = any || profile_for(in, *row);
    EACH_SERIES (line, in)
        any = any || counts_of(in, line);
    free(t.rows);
    return any;
}

static void write_section_reasons(const page *out, const section *in) {
    lab_table t = lab_table_of(in);
    page_heading(out, 3, "%s", in->title.s);
    write_cpu_table(out, &t);
    write_gpu_table(out, &t);
    write_simulated_table(out, in);
    if (has_differences(&t)) {
        page_paragraph(out, "At %s:", size_phrase(in, t.largest).s);
        EACH_ROW (row, &t)
            if (compared_with(&t, *row))
                write_difference(out, in, *row, compared_with(&t, *row), t.largest);
        page_end_list(out);
    }
    EACH_ROW (row, &t)
        if (is_own((*row)->kernel))
            write_profiles_of(out, in, *row, false);
    EACH_SERIES (line, in)
        if (is_own(line->kernel) && !line->number && counts_of(in, line))
            write_profiles_of(out, in, line, false);
    free(t.rows);
}

const topic why_topic = {"Why", NULL, has_reasons, write_section_reasons};

void write_every_profile(const page *out, const result_set *s) {
    bool any = false;
    EACH_SOURCE (from, s)
        any = any || from->profiles.count;
    if (any)
        page_heading(out, 2, "Inside each kernel");
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            write_profiles_of(out, in, line, is_own(line->kernel));
}
