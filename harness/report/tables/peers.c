#include "report/tables/peers.h"

#include "base/alloc.h"
#include "report/phrases.h"
#include "report/tables/by_size.h"
#include "statistics/ceilings.h"
#include "statistics/compare.h"
#include "statistics/roofs.h"

text interval_text(ratio r) {
    return isnan(r.low) ? text_of("-") : text_of("%.3f to %.3f", r.low, r.high);
}

static bool is_listed(const target_column *targets, const section *in, size_t n) {
    return targets ? targets->has_size(in, n) : is_main_size(in, n);
}

/* The column is in GB/s, unless a section is compute-bound. Each cell then has its unit. */
static text typical_rate(const result_set *s, const section *in, const point *p) {
    if (is_compute_bound(in))
        return rate_text(in, p->flops / typical_seconds(p) / 1e9);
    return text_of(any_is_compute_bound(s) ? "%s GB/s" : "%s", number_text(median_gb_per_second(p)).s);
}

static text share_of_roof(const section *in, const series *line, const point *p, double of_memory) {
    roofs r = roofs_over(in, line, p);
    if (is_compute_bound(in) && r.compute > 0)
        return text_of("%.0f%% of the %s peak", 100 * p->flops / typical_seconds(p) / 1e9 / r.compute,
                       r.peak_type);
    return isnan(of_memory) || is_compute_bound(in)
               ? text_of("-")
               : text_of("%.1f%%%s", 100 * of_memory, marks_of(in, line, p).s);
}

static void add_speed(grid *g, const result_set *s, const section *in, const series *line, const point *p) {
    contest c = contest_of(in, line, p);
    const text cells[] = {
        in->title,
        line->label,
        text_of("%s", c.peer->kernel->name),
        size_name(in, p->n),
        text_of("%s%s", seconds_text(typical_seconds(p)).s, disturbed_mark(p->time.disturbed)),
        text_of("%.3f%s", c.ratio.value, disturbed_mark(c.ratio.disturbed)),
        interval_text(c.ratio),
        typical_rate(s, in, p),
        share_of_roof(in, line, p, share_of_ceiling(in, line, p, median_gb_per_second(p)).value),
    };
    grid_add_texts(g, cells, COUNT_OF(cells));
}

bool write_peer_table(const page *out, const result_set *s, const target_column *targets) {
    grid g = grid_with_header(
        3, text_of("Workload,Tuned variant,Best peer,n,Median,Ratio,95%% interval,%s,Of ceiling%s",
                   any_is_compute_bound(s) ? "Rate" : "GB/s", targets ? ",Target" : "")
               .s);
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            EACH_POINT (p, line) {
                if (!is_listed(targets, in, p->n) || !contest_of(in, line, p).peer)
                    continue;
                add_speed(&g, s, in, line, p);
                if (targets)
                    grid_add(&g, targets->verdict(targets->scores, p, SPEEDUP).s);
            }
    if (grid_has_rows(&g)) {
        page_heading(out, 2, "Tuned variants against the libraries");
        page_paragraph(
            out,
            "Ratio: the median, over rounds, of the peer's time divided by the tuned variant's. Above 1, "
            "the tuned variant is faster. %s",
            MARKS_MEAN);
    }
    return page_grid(out, &g);
}

static void add_errors(grid *g, const section *in, const series *line, const point *p) {
    double times = is_library(line->kernel->role) ? (double)NAN : error_over_peers(in, line, p);
    text rate = p->flops > 0 ? number_text(p->flops / typical_seconds(p) / 1e9) : text_of("-");
    const text cells[] = {
        in->title,
        line->label,
        text_of("%s", role_names[line->kernel->role]),
        size_name(in, p->n),
        text_of("%s%s", rate.s, disturbed_mark(p->time.disturbed)),
        text_of("%.2e", p->errors[ON_SIGNED]),
        text_of("%.2e", p->errors[ON_POSITIVE]),
        text_of("%.2e", p->errors[ON_WIDE]),
        isnan(times) ? text_of("-") : text_of("%.2f", times),
    };
    grid_add_texts(g, cells, COUNT_OF(cells));
}

bool write_error_table(const page *out, const result_set *s, const target_column *targets) {
    grid g = grid_with_header(3, text_of("Workload,Variant,Role,n,GFLOP/s,Signed,Positive,Wide,Over peers%s",
                                         targets ? ",Target" : "")
                                     .s);
    EACH_SECTION (in, s)
        for (const size_t *n = in->sizes; n < in->sizes + in->size_count; n++)
            EACH_SERIES (line, in) {
                const point *p = point_with_errors(line, *n);
                if (!p || !is_listed(targets, in, *n))
                    continue;
                add_errors(&g, in, line, p);
                if (targets)
                    grid_add(&g, targets->verdict(targets->scores, p, ERROR_RATIO).s);
            }
    if (grid_has_rows(&g)) {
        page_heading(out, 2, "Error against more precise arithmetic");
        page_paragraph(
            out,
            "The relative Frobenius error against f64 (for f64, extended precision), over the same sample "
            "of elements for every row. Signed data is uniform from -1 to 1, and positive data from 0 to 1. "
            "Wide data has random signs, and magnitudes from 2^-30 to 2^30. Over peers: the row's error "
            "divided by a peer's, for the peer and the data where that is highest. An inexact row is a "
            "library's less accurate mode, and counts as no peer.");
    }
    return page_grid(out, &g);
}
