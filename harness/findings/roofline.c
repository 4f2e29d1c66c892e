#include "findings/roofline.h"

roofed under_roof(const section *in, const series *line, size_t n) {
    const point *p = timed_point(line, n);
    roofs r = p ? roofs_over(in, line, p) : (roofs){0};
    return (roofed){p && !isnan(r.share) ? p : NULL, r};
}

/* A cell that passes a rated bandwidth was served by a cache, whose roof is not known. */
bool is_on_the_roofline(const roofed *r) {
    return r->point && r->roofs.intensity > 0 && r->roofs.memory > 0 &&
           (r->point->ceiling.count || !r->point->in_cache || r->roofs.share <= 1);
}

static bool has_any(const section *in, bool must_be_drawn) {
    size_t n = largest_timed(in);
    EACH_SERIES (line, in) {
        roofed r = under_roof(in, line, n);
        if (must_be_drawn ? is_on_the_roofline(&r) : r.point != NULL)
            return true;
    }
    return false;
}

bool has_roofs(const section *in) {
    return has_any(in, false);
}

bool has_roofline(const section *in) {
    return has_any(in, true);
}

bool are_memory_bound(const result_set *s) {
    bool all = true;
    EACH_SECTION (in, s) {
        size_t n = largest_timed(in);
        all = all && has_roofline(in);
        EACH_SERIES (line, in)
            all = all && !under_roof(in, line, n).roofs.is_compute_bound;
    }
    return all;
}

const series *best_under_roof(const section *in, size_t n, row_class kind) {
    const series *best = fastest_at(in, n, kind, kind);
    if (!best || under_roof(in, best, n).point)
        return best;
    best = NULL;
    EACH_SERIES (line, in) {
        const point *p = class_of(line) == kind && !is_lenient(line) && line->kernel->role != ROLE_INEXACT
                             ? under_roof(in, line, n).point
                             : NULL;
        if (p && (!best || p->time.mean < timed_point(best, n)->time.mean))
            best = line;
    }
    return best;
}
