/* The table that ranks the user's variants against each other. */
#include "report/tables/tables.h"

#include "findings/ranking.h"
#include "report/tables/by_size.h"
#include <stdlib.h>

static text remark_on(const ranked_row *x, size_t n) {
    const point *failure = first_failure(x->line), *at_n = find_point(x->line, n);
    if (x->rank)
        return x->tied_with ? text_of("within noise of %s", x->tied_with->label.s) : (text){""};
    if (x->point && !x->point->lenient)
        return failure ? text_of("failed at %s: %s", size_text(failure->n).s, failure->note)
                       : text_of("disturbed; measure it again");
    return text_of("%s", at_n ? at_n->note : "");
}

static void write_table(const page *out, const section *in, const ranking *r) {
    const series *baseline = main_baseline(in);
    const point *base = timed_point(baseline, r->n);
    grid g = grid_with_header(5, "Rank,Variant,Mean time,Speedup,Remark");
    for (const ranked_row *x = r->rows; x < r->rows + r->count; x++) {
        grid_add(&g, x->rank ? text_of("%zu", x->rank).s : "-");
        grid_add(&g, x->line->label.s);
        grid_add(&g, x->point ? time_text(x->point).s : instead_of_time(x->line, r->n));
        grid_add(&g, x->point && base ? ratio_text(speedup_over(base, x->point)).s : "-");
        grid_add(&g, remark_on(x, r->n).s);
    }
    page_heading(out, 3, "%s: ranking at %s%s%s", in->title.s, size_text(r->n).s,
                 base ? ", with speedup over " : "", base ? baseline->label.s : "");
    page_grid(out, &g);
}

void write_ranking(const page *out, const section *in) {
    const ranking r = ranking_of(in);
    bool any_lenient = false;
    EACH_SERIES (line, in)
        any_lenient = any_lenient || is_lenient(line);
    if (r.n && (r.count > 1 || any_lenient))
        write_table(out, in, &r);
    if (any_lenient)
        page_paragraph(out, "A row marked lenient failed the check, and has no rank. Its answer was right at "
                            "the sizes where it has a time, and it was shielded from its other faults.");
    free(r.rows);
}
