/* Says what was found, in the few sentences that a reader should take away. */
#include "report/prose/prose.h"

#include "findings/lab_rows.h"
#include "statistics/focus.h"
#include "statistics/roofs.h"
#include <stdlib.h>

/* More of the user's kernels than this are left to the ranking. */
enum { MOST_NAMED = 6 };

static text against(const series *line, const series *base, size_t n, const char *which) {
    if (!timed_point(base, n) || base == line)
        return (text){""};
    return text_of("%s%s", brief_comparison(line, base, n).s, steady_point(base, n) ? which : "");
}

static text time_taken(const section *in, const series *line, const point *p) {
    text t = seconds_text(p->time.mean);
    if (is_compute_bound(in))
        text_append(&t, " (%s)", rate_text(in, roofs_over(in, line, p).gop_per_s).s);
    return t;
}

static void write_own_row(const page *out, const lab_table *t, const series *line) {
    const section *in = t->section;
    const size_t n = t->largest;
    const point *failure = first_failure(line), *p = timed_point(line, n);
    const point *planned = find_point(line, n);
    if (!failure && !p && planned && planned->note[0]) {
        page_item(out, "%s was not timed: %s.", line->label.s, planned->note);
    } else if (failure || !p) {
        page_item(out, "%s %s; see Correctness.", line->label.s,
                  failure ? "failed" : "has no time at this size");
    } else if (p->time.disturbed) {
        page_item(out, "%s was disturbed; measure it again on a quieter machine.", line->label.s);
    } else {
        text said = against(line, baseline_of(in, ROLE_DEBUG), n, ", the Debug build");
        text release = against(line, baseline_of(in, ROLE_C), n, ", the Release build");
        if (release.s[0])
            text_join(&said, ", and ", release.s);
        const text scalar = against(line, own_scalar(t), n, ", the scalar assembly");
        if (scalar.s[0])
            text_join(&said, ". It is ", scalar.s);
        page_item(out, "%s takes %s%s%s.", line->label.s, time_taken(in, line, p).s,
                  said.s[0] ? ". It is " : "", said.s);
    }
}

static void write_fastest_rows(const page *out, const section *in, size_t n) {
    static const char *const places[CLASS_END] = {[ONE_THREAD] = "On one thread",
                                                  [THREADS] = "On several threads",
                                                  [GPU_KERNEL] = "On the GPU",
                                                  [GPU_END_TO_END] = "On the GPU with transfers"};
    for (row_class kind = ONE_THREAD; kind < CLASS_END; kind++) {
        const series *line = fastest_at(in, n, kind, kind);
        const point *p = steady_point(line, n);
        text said = p ? against(line, main_baseline(in), n, "") : (text){""};
        if (p)
            page_item(out, "%s, the fastest is %s, with %s%s%s.", places[kind], line->label.s,
                      time_taken(in, line, p).s, said.s[0] ? ": " : "", said.s);
        else if (line)
            page_item(out, "%s, the fastest row was disturbed.", places[kind]);
    }
}

static void write_summary(const page *out, const section *in) {
    const lab_table t = lab_table_of(in);
    size_t own = 0;
    page_paragraph(out, "%s. %s%s%sAt %s:", in->title.s, in->about, *in->about ? " " : "",
                   t.disturbed ? text_of("Some times at %s were disturbed. ", size_name(in, t.disturbed).s).s
                               : "",
                   size_phrase(in, t.largest).s);
    EACH_ROW (row, &t)
        own += is_own((*row)->kernel);
    EACH_ROW (row, &t)
        if (is_own((*row)->kernel) && own <= MOST_NAMED)
            write_own_row(out, &t, *row);
    if (!has_loaded_kernels(in->whole) || !own || own > MOST_NAMED)
        write_fastest_rows(out, in, t.largest);
    page_end_list(out);
    free(t.rows);
}

static bool has_summary(const section *in) {
    lab_table t = lab_table_of(in);
    free(t.rows);
    return t.largest;
}

const topic summary_topic = {"What was found", NULL, has_summary, write_summary};
