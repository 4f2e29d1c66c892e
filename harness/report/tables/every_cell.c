/* The tables of every cell: its time or why it has none, and its rounding error. */
#include "report/tables/tables.h"

#include "findings/effects.h"
#include "report/tables/by_size.h"
#include "statistics/focus.h"

static text mean_and_spread(const section *in, const series *line, const point *p) {
    text t = seconds_text(p->time.mean);
    if (!isnan(p->time.stddev))
        text_append(&t, " ±%.0f%%", 100 * p->time.stddev / p->time.mean);
    text_append(&t, "%s", marks_of(in, line, p).s);
    return t;
}

/* A row for each stretch of sizes that share a reason. */
static void add_untimed(grid *g, const section *in, const series *line, bool only_notable) {
    for (size_t first = 0, last; first < line->point_count; first = last + 1) {
        const point *p = &line->points[first];
        last = first;
        while (last + 1 < line->point_count && same(line->points[last + 1].status, p->status) &&
               same(line->points[last + 1].note, p->note))
            last++;
        if (same(p->status, "ok") || (only_notable && same(p->status, "skip") && !is_own(line->kernel)))
            continue;
        text sizes = size_name(in, p->n);
        if (last > first)
            text_join(&sizes, " to ", size_name(in, line->points[last].n).s);
        grid_add(g, in->title.s);
        grid_add(g, line->label.s);
        grid_add(g, sizes.s);
        grid_add(g, instead_of_time(line, p->n));
        grid_add(g, p->note);
    }
}

void write_untimed(const page *out, const result_set *s, int depth, bool only_notable) {
    grid g = grid_with_header(5, "Workload,Variant,n,Outcome,Reason");
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            add_untimed(&g, in, line, only_notable);
    if (grid_has_rows(&g))
        page_heading(out, depth, "Cells without a time");
    page_grid(out, &g);
}

void write_every_cell(const page *out, const result_set *s) {
    page_heading(out, 2, "Every variant and size");
    page_paragraph(out,
                   "Mean time, with the standard deviation as a share of it. %s summary.csv also has the "
                   "median, minimum and maximum.",
                   MARKS_MEAN);
    EACH_SECTION (in, s)
        write_by_size(out, in, mean_and_spread);
    write_untimed(out, s, 3, false);
}

static text rounding_error(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    return isnan(p->rounding_error) ? text_of("-") : text_of("%.1e", p->rounding_error);
}

static void write_rounding_errors(const page *out, const section *in) {
    write_by_size(out, in, rounding_error);
}

const topic rounding_topic = {"Rounding errors",
                              "These are relative errors, against a sum in higher precision. The inputs are "
                              "uniform between zero and one, and are not those that were timed.",
                              has_rounding_errors, write_rounding_errors};
