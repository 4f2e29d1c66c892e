/* How many cells were verified, and their rounding errors. */
#include "report/parts.h"

#include "report/analysis.h"
#include "report/by_size.h"
#include <math.h>

static text rounding_error(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    return isnan(p->rounding_error) ? text_of("-") : text_of("%.1e", p->rounding_error);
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
    EACH_SECTION (in, s) {
        EACH_SERIES (line, in)
            EACH_POINT (p, line) {
                timed += p->time.count > 0;
                lenient += p->lenient;
                failed += same(p->status, "fail") || same(p->status, IMPOSSIBLE);
                skipped += same(p->status, "skip");
            }
    }
    page_heading(out, 2, "Correctness");
    page_paragraph(out,
                   "Cells verified and timed: %zu. Failed: %zu. Skipped: %zu. A cell is one variant at one "
                   "size. A kernel is "
                   "timed only after it has passed a sweep of short lengths and alignments, and has given "
                   "the right answer at "
                   "the size being measured. Its last run is verified too.",
                   timed, failed, skipped);
    if (lenient)
        page_paragraph(out,
                       "The exceptions are the %zu cells marked lenient: their kernels failed the sweep, and "
                       "were verified at the measured size alone.",
                       lenient);
    write_rounding_effects(out, s);
    write_untimed(out, s, 3, true);
}

void write_rounding_errors(const page *out, const result_set *s) {
    bool has_heading = false;
    EACH_SECTION (in, s) {
        if (!has_rounding_errors(in))
            continue;
        if (!has_heading) {
            page_heading(out, 2, "Rounding errors");
            page_paragraph(
                out, "These are relative errors, against a sum in higher precision. The inputs are uniform "
                     "between zero and one, and are not those that were timed.");
        }
        has_heading = true;
        write_by_size(out, in, rounding_error);
    }
}
