/* The long tables at the end of the report. */
#include "report/parts.h"

#include "base/alloc.h"
#include "report/by_size.h"
#include "statistics/compare.h"
#include <math.h>
#include <stdlib.h>

static text mean_and_spread(const section *in, const series *line, const point *p) {
    text t = seconds_text(p->time.mean);
    if (!isnan(p->time.stddev))
        text_append(&t, " ±%.0f%%", 100 * p->time.stddev / p->time.mean);
    text_append(&t, "%s", marks_of(in, line, p).s);
    return t;
}

static text rounding_error(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    return isnan(p->rounding_error) ? text_of("-") : text_of("%.1e", p->rounding_error);
}

/* A row for each stretch of sizes that share a reason. */
static void add_untimed(grid *g, const section *in, const series *line) {
    for (size_t first = 0, last; first < line->point_count; first = last + 1) {
        const point *p = &line->points[first];
        last = first;
        while (last + 1 < line->point_count && same(line->points[last + 1].status, p->status) &&
               same(line->points[last + 1].note, p->note))
            last++;
        if (same(p->status, "ok"))
            continue;
        text sizes = size_text(p->n);
        if (last > first)
            text_join(&sizes, " to ", size_text(line->points[last].n).s);
        grid_add(g, in->title.s);
        grid_add(g, line->label.s);
        grid_add(g, sizes.s);
        grid_add(g, instead_of_time(line, p->n));
        grid_add(g, p->note);
    }
}

void write_untimed(const page *out, const result_set *s, int level) {
    grid g = grid_with_header(5, "Workload,Variant,n,Outcome,Reason");
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            add_untimed(&g, in, line);
    if (grid_has_rows(&g))
        page_heading(out, level, "Cells without a time");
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
    write_untimed(out, s, 3);
}

bool has_rounding_errors(const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (p->rounding_error > 0)
                return true;
    return false;
}

void write_correctness(const page *out, const result_set *s) {
    size_t timed = 0, failed = 0, skipped = 0, lenient = 0;
    bool any_rounding = false;
    EACH_SECTION (in, s) {
        any_rounding = any_rounding || has_rounding_errors(in);
        EACH_SERIES (line, in)
            EACH_POINT (p, line) {
                timed += p->time.count > 0;
                lenient += p->lenient;
                failed += same(p->status, "fail");
                skipped += same(p->status, "skip");
            }
    }
    page_heading(out, 2, "Correctness");
    page_paragraph(
        out,
        "Cells verified and timed: %zu. Failed: %zu. Skipped: %zu. A kernel is timed only after it has "
        "passed a sweep of short lengths and alignments, and has given the exact answer at the size being "
        "measured. Its last run is verified too. checks.csv has each verdict.",
        timed, failed, skipped);
    if (lenient)
        page_paragraph(out,
                       "The exceptions are the %zu cells marked lenient: their kernels failed the sweep, and "
                       "were verified at the measured size alone.",
                       lenient);
    if (any_rounding)
        page_paragraph(
            out,
            "The timed inputs are small whole numbers, on which float arithmetic is exact. These are the "
            "relative errors on other inputs, uniform between zero and one, against an exact sum:");
    EACH_SECTION (in, s)
        if (has_rounding_errors(in))
            write_by_size(out, in, rounding_error);
}

static bool was_listed_before(const result_set *s, const section *in, const series *line) {
    EACH_SECTION (earlier, s)
        EACH_SERIES (other, earlier)
            if (same(earlier->workload, in->workload) && same(other->kernel->name, line->kernel->name))
                return other != line;
    return false;
}

void write_variants(const page *out, const result_set *s) {
    grid g = grid_with_header(5, "Workload,Variant,Language,Role,What it is");
    EACH_SECTION (in, s)
        EACH_SERIES (line, in) {
            const kernel *k = line->kernel;
            if (was_listed_before(s, in, line))
                continue;
            char *what = *k->library ? new_text("%s Version: %s.", k->description, k->library)
                                     : new_text("%s", k->description);
            const char *const cells[] = {k->workload, k->name, k->language, role_names[k->role], what};
            for (size_t i = 0; i < COUNT_OF(cells); i++)
                grid_add(&g, cells[i]);
            free(what);
        }
    page_heading(out, 2, "The variants");
    page_grid(out, &g);
}

void write_machines(const page *out, const result_set *s) {
    EACH_SOURCE (from, s) {
        const facts *all = &from->facts;
        grid g = grid_with_header(2, "Key,Value");
        for (const struct fact *f = all->items; f < all->items + all->count; f++) {
            const char *unit = strrchr(f->key, '_');
            grid_add(&g, f->key);
            grid_add(&g, unit && same(unit, "_bytes") ? bytes_text(facts_number(all, f->key)).s : f->value);
        }
        page_heading(out, 2, s->source_count > 1 ? "The machine and the run: %s" : "The machine and the run",
                     from->name.s);
        page_grid(out, &g);
    }
}
