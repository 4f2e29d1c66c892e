/* Says how many cells were verified, and how far their rounding errors range. */
#include "report/prose/prose.h"

#include "findings/effects.h"
#include "report/tables/tables.h"

static void write_rounding_range(const page *out, const section *in) {
    const size_t n = largest_timed(in);
    const extremes x = rounding_extremes(in, n);
    if (x.best != x.worst)
        page_item(out, "%s, at %s: the relative error runs from %.1e, for %s, to %.1e, for %s.", in->title.s,
                  size_name(in, n).s, timed_point(x.best, n)->rounding_error, x.best->label.s,
                  timed_point(x.worst, n)->rounding_error, x.worst->label.s);
    else if (x.best)
        page_item(out, "%s, at %s: the relative error is %.1e.", in->title.s, size_name(in, n).s,
                  timed_point(x.best, n)->rounding_error);
}

static const topic rounding_ranges = {NULL,
                                      "A float sum that has grown large swallows what is added to it, so the "
                                      "order of adding decides its rounding error:",
                                      has_rounding_errors, write_rounding_range};

void write_correctness(const page *out, const result_set *s) {
    const census cells = census_of(s, NULL);
    page_heading(out, 2, "Correctness");
    page_paragraph(out,
                   "Cells verified and timed: %zu. Failed: %zu. Skipped: %zu. A cell is one variant at one "
                   "size. A kernel is "
                   "timed only after it has passed a sweep of short lengths and alignments, and has given "
                   "the right answer at "
                   "the size being measured. Its last run is verified too.",
                   cells.timed, cells.failed, cells.skipped);
    if (cells.lenient)
        page_paragraph(out,
                       "The exceptions are the %zu cells marked lenient: their kernels failed the sweep, and "
                       "were verified at the measured size alone.",
                       cells.lenient);
    if (write_topic(out, s, &rounding_ranges))
        page_end_list(out);
    write_untimed(out, s, 3, true);
}
