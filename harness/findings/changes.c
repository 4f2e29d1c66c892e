#include "findings/changes.h"

#include "statistics/compare.h"

const section *same_section(const result_set *s, const section *like) {
    EACH_SECTION (in, s)
        if (same(in->workload, like->workload) && same(in->case_name, like->case_name) &&
            same(in->type, like->type))
            return in;
    return NULL;
}

const series *same_row(const result_set *s, const section *like, const series *line) {
    const section *in = same_section(s, like);
    if (!in)
        return NULL;
    EACH_SERIES (other, in)
        if (same(other->kernel->name, line->kernel->name) && other->threads == line->threads &&
            other->block == line->block && same(other->params, line->params) &&
            same(other->memory, line->memory) && same(other->cache, line->cache))
            return other;
    return NULL;
}

change change_of(const series *earlier, const point *p, ratio *r) {
    const point *was = p ? timed_point(earlier, p->n) : NULL;
    *r = NO_RATIO;
    if (!was || !p->time.count)
        return was && same(p->status, "fail") ? NOW_FAILS : UNMATCHED;
    *r = ratio_of_means(&was->time, &p->time);
    if (r->disturbed)
        return DISTURBED;
    return within_noise(*r) || r->value == 1 ? SAME : r->value > 1 ? FASTER : SLOWER;
}

/* A small array's time on a GPU is a few steps of its clock. */
enum { SMALLEST_STEADY = 1 << 24 };

double gpu_median(const section *in, const series *line, const point *p) {
    (void)in;
    return class_of(line) == GPU_KERNEL && p->n >= SMALLEST_STEADY ? typical_seconds(p) : (double)NAN;
}

double cpu_ratio(const section *in, const series *line, const point *p) {
    if (line->kernel->on_gpu || line->kernel->role != ROLE_TUNED)
        return (double)NAN;
    const series *c = baseline_of(in, ROLE_C);
    const point *rival = contest_of(in, line, p).peer_point;
    if (!rival && c && runs_alike(c, line))
        rival = timed_point(c, p->n);
    return rival && !rival->time.disturbed ? paired_speedup(rival, p).value : (double)NAN;
}

bool find_range(cell_figure *figure_of, const result_set runs[], size_t count, const section *like,
                const series *row, size_t n, double range[2]) {
    range[0] = HUGE_VAL;
    range[1] = 0;
    for (const result_set *s = runs; s < runs + count; s++) {
        const series *line = same_row(s, like, row);
        const point *p = line ? steady_point(line, n) : NULL;
        double figure = p ? figure_of(same_section(s, like), line, p) : (double)NAN;
        if (isnan(figure))
            return false;
        range[0] = fmin(range[0], figure);
        range[1] = fmax(range[1], figure);
    }
    return true;
}
