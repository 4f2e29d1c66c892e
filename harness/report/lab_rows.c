#include "report/lab_rows.h"

#include "base/alloc.h"
#include "report/by_size.h"
#include "statistics/compare.h"
#include "statistics/focus.h"
#include <math.h>

/* Lower is better: timed at more of the table's sizes, and then a lower geometric mean. */
static double score(const lab_table *t, const series *line) {
    double sum = 0;
    for (size_t i = 0; i < t->size_count; i++) {
        const point *p = timed_point(line, t->sizes[i]);
        sum += p ? log(seconds_to_choose_by(p)) : 1000;
    }
    return sum;
}

static bool is_best_tuned(const lab_table *t, const series *line) {
    EACH_SERIES (other, t->section)
        if (other->kernel->role == ROLE_TUNED && other->threads == line->threads &&
            same(other->params, line->params) && class_of(other) == class_of(line) &&
            other->kernel->from == line->kernel->from &&
            (score(t, other) < score(t, line) || (score(t, other) == score(t, line) && other < line)))
            return false;
    return true;
}

/* Rows skipped throughout are left out, but for the user's own, who will be looking for them. */
static bool is_lab_row(const lab_table *t, const series *line) {
    role r = line->kernel->role;
    if (is_own(line->kernel))
        return true;
    bool has_ladder =
        catalogue_entry_of(t->section->built_in)->workload; /* which is too long to show whole */
    return (line->number || first_failure(line)) &&
           (!has_ladder || is_baseline(r) || r == ROLE_GPU || (r == ROLE_TUNED && is_best_tuned(t, line)));
}

static bool has_baseline_or_user(const section *in) {
    EACH_SERIES (line, in)
        if (is_baseline(line->kernel->role) || is_own(line->kernel))
            return true;
    return false;
}

/* A run with no baseline and no variant of the user's has no lab; its rows are all shown instead. */
lab_table lab_table_of(const result_set *s, const section *in) {
    lab_table t = {.section = in};
    bool is_lab = false;
    EACH_SECTION (other, s)
        is_lab = is_lab || has_baseline_or_user(other);
    t.size_count = main_sizes(in, &t.sizes);
    EACH_SERIES (line, in)
        if (!line->is_other_shape && (!is_lab || (has_baseline_or_user(in) && is_lab_row(&t, line))))
            *APPEND(t.rows, t.row_count) = line;
    EACH_ROW (row, &t)
        EACH_POINT (p, *row)
            t.largest = p->time.count && p->n > t.largest ? p->n : t.largest;
    return t;
}
