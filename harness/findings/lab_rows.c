#include "findings/lab_rows.h"

#include "base/alloc.h"
#include "statistics/focus.h"

size_t main_sizes(const section *in, const size_t **sizes) {
    static const size_t LAB_SIZES[] = {1 << 20, 1 << 24, 1 << 28};
    size_t found = 0;
    for (size_t i = 0; i < in->size_count; i++)
        found += found < COUNT_OF(LAB_SIZES) && in->sizes[i] == LAB_SIZES[found];
    *sizes = found == COUNT_OF(LAB_SIZES) ? LAB_SIZES : in->sizes;
    return found == COUNT_OF(LAB_SIZES) ? found : in->size_count;
}

bool is_main_size(const section *in, size_t n) {
    const size_t *sizes;
    for (size_t i = 0, count = main_sizes(in, &sizes); i < count; i++)
        if (sizes[i] == n)
            return true;
    return false;
}

/* The better row is the less slow: it was timed at more of the sizes, or has the lower geometric mean. */
static double slowness(const lab_table *t, const series *line) {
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
            (slowness(t, other) < slowness(t, line) ||
             (slowness(t, other) == slowness(t, line) && other < line)))
            return false;
    return true;
}

/* Rows skipped throughout are left out, but for the user's own, who will be looking for them. */
static bool is_lab_row(const lab_table *t, const series *line) {
    role r = line->kernel->role;
    if (is_own(line->kernel) || is_named_beside_loaded(line->kernel))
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

/* With loaded kernels, the findings rest only on those and on the baselines of C. */
static bool is_calm_at(const lab_table *t, size_t n) {
    bool is_timed = false;
    EACH_ROW (row, t) {
        const kernel *k = (*row)->kernel;
        if (timed_point(*row, n) != steady_point(*row, n) &&
            (!has_loaded_kernels(t->section->whole) || is_own(k) || k->role <= ROLE_C))
            return false;
        is_timed = is_timed || timed_point(*row, n);
    }
    return is_timed;
}

/* The largest size, unless it was disturbed and a smaller one of the main sizes was not. */
static size_t largest_calm(const lab_table *t) {
    for (size_t i = is_calm_at(t, t->largest) ? 0 : t->size_count; i-- > 0;)
        if (t->sizes[i] < t->largest && is_calm_at(t, t->sizes[i]))
            return t->sizes[i];
    return t->largest;
}

/* A run with no baseline and no variant of the user's has no lab; its rows are all shown instead. */
lab_table lab_table_of(const section *in) {
    lab_table t = {.section = in};
    bool is_lab = false;
    EACH_SECTION (other, in->whole)
        is_lab = is_lab || has_baseline_or_user(other);
    t.size_count = main_sizes(in, &t.sizes);
    EACH_SERIES (line, in)
        if (!line->is_other_shape && (!is_lab || (has_baseline_or_user(in) && is_lab_row(&t, line))))
            *APPEND(t.rows, t.row_count) = line;
    EACH_ROW (row, &t)
        EACH_POINT (p, *row)
            t.largest = p->time.count && p->n > t.largest ? p->n : t.largest;
    const size_t calm = largest_calm(&t);
    t.disturbed = calm == t.largest ? 0 : t.largest;
    t.largest = calm;
    return t;
}

const series *overview_baseline(const lab_table *t) {
    const series *found =
        timed_point(main_baseline(t->section), t->largest) ? main_baseline(t->section) : NULL;
    size_t timed = 0;
    EACH_ROW (row, t)
        if (timed_point(*row, t->largest) && ++timed && !found)
            found = *row;
    return timed > 1 ? found : NULL;
}

const series *own_scalar(const lab_table *t) {
    const series *scalar = baseline_of(t->section, ROLE_SCALAR);
    return steady_point(scalar, t->largest) && is_own(scalar->kernel) ? scalar : NULL;
}

const series *compared_with(const lab_table *t, const series *line) {
    const series *previous = NULL, *release = baseline_of(t->section, ROLE_C);
    EACH_ROW (row, t) {
        if (!steady_point(*row, t->largest))
            continue;
        bool is_users = is_own((*row)->kernel) && class_of(*row) == ONE_THREAD &&
                        steady_point(release, t->largest) && *row != release;
        if (*row == line && is_users && line == baseline_of(t->section, ROLE_SIMD) && own_scalar(t))
            return own_scalar(t);
        if (*row == line)
            return is_users ? release : previous;
        previous = is_users ? previous : *row;
    }
    return NULL;
}

size_t largest_in_cache(const lab_table *t, row_class kind) {
    size_t largest = 0;
    EACH_ROW (row, t)
        for (const size_t *n = t->sizes; n < t->sizes + t->size_count && class_of(*row) == kind; n++)
            if (timed_point(*row, *n) && timed_point(*row, *n)->in_cache && *n > largest)
                largest = *n;
    return largest;
}
