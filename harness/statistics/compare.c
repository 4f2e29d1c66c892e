#include "statistics/compare.h"

/* The width of vector that a user's row was seen to use, if it may stand for that role; or else NaN. */
static double width_as(const section *in, const series *line, role r) {
    const profile *p =
        line->kernel->role == ROLE_USER && *line->kernel->path ? profile_of(in, line, NULL) : NULL;
    const double bits =
        p && !first_failure(line) && !is_lenient(line) ? p->figures[VECTOR_BITS] : (double)NAN;
    const bool fits =
        r == ROLE_SIMD ? bits > 0 : r == ROLE_SCALAR && bits == 0 && same(line->kernel->language, "asm");
    return fits ? bits : (double)NAN;
}

const series *baseline_of(const section *in, role r) {
    const series *ours = NULL, *users = NULL;
    EACH_SERIES (line, in) {
        if (line->threads != 1 || !line->number)
            continue;
        if (!ours && line->kernel->role == r)
            ours = line;
        if (width_as(in, line, r) > (users ? width_as(in, users, r) : -1))
            users = line;
    }
    return users ? users : ours;
}

const series *main_baseline(const section *in) {
    const series *line = baseline_of(in, ROLE_C);
    for (role r = ROLE_DEBUG; !line && is_baseline(r); r++)
        line = baseline_of(in, r);
    return line;
}

ratio speedup_over(const point *baseline, const point *p) {
    return baseline == p ? (ratio){1, 1, 1, p->time.disturbed} : ratio_of_means(&baseline->time, &p->time);
}

ratio paired_speedup(const point *over, const point *p) {
    if (over->periodic || p->periodic)
        return ratio_of_means(&over->time, &p->time);
    ratio r = paired_ratio(&over->total, &p->total);
    r.disturbed = over->time.disturbed || p->time.disturbed;
    return r;
}

row_class class_of(const series *line) {
    if (line->kernel->on_gpu)
        return is_end_to_end(line->mode) ? GPU_END_TO_END : GPU_KERNEL;
    return line->threads > 1 ? THREADS : ONE_THREAD;
}

/* `modes` has a bit for each memory_mode. */
static const series *fastest_of(const section *in, size_t n, row_class first, row_class last,
                                unsigned modes) {
    const series *best = NULL;
    EACH_SERIES (line, in) {
        if (!(modes >> line->mode & 1))
            continue;
        const point *p = class_of(line) >= first && class_of(line) <= last ? timed_point(line, n) : NULL;
        if (p && !p->lenient && line->kernel->role != ROLE_INEXACT &&
            same(line->params, in->series->params) &&
            (!best || seconds_to_choose_by(p) < seconds_to_choose_by(timed_point(best, n))))
            best = line;
    }
    return best;
}

const series *fastest_at(const section *in, size_t n, row_class first, row_class last) {
    return fastest_of(in, n, first, last, ~0u);
}

const series *fastest_in(const section *in, size_t n, memory_mode mode) {
    return fastest_of(in, n, ONE_THREAD, GPU_END_TO_END, 1u << mode);
}

size_t largest_timed(const section *in) {
    for (size_t i = in->size_count; i-- > 0;)
        if (fastest_at(in, in->sizes[i], ONE_THREAD, GPU_END_TO_END))
            return in->sizes[i];
    return 0;
}

bool runs_alike(const series *a, const series *b) {
    return a->kernel->from == b->kernel->from && a->threads == b->threads && same(a->memory, b->memory) &&
           same(a->cache, b->cache) && same(a->params, b->params);
}

contest contest_of(const section *in, const series *line, const point *p) {
    contest c = {.ratio = NO_RATIO};
    if (line->kernel->role != ROLE_TUNED || !p->time.count)
        return c;
    EACH_SERIES (peer, in) {
        const point *q =
            peer->kernel->role == ROLE_PEER && runs_alike(peer, line) ? timed_point(peer, p->n) : NULL;
        if (q && q->group == p->group && (!c.peer || typical_seconds(q) < typical_seconds(c.peer_point)))
            c = (contest){peer, q, NO_RATIO};
    }
    if (c.peer)
        c.ratio = paired_speedup(c.peer_point, p);
    return isnan(c.ratio.value) ? (contest){.ratio = NO_RATIO} : c;
}

ratio paired_share(const run_times *faster, const point *p) {
    return paired_speedup(&(point){.total = *faster, .time = summarise_runs(faster)}, p);
}

const point *point_with_errors(const series *line, size_t n) {
    const point *p = timed_point(line, n);
    for (error_kind kind = 0; p && kind < ERROR_KINDS; kind++)
        if (!p->has_error[kind])
            return NULL;
    return p;
}

double error_over_peers(const section *in, const series *line, const point *p) {
    double highest = (double)NAN;
    EACH_SERIES (peer, in) {
        const point *q =
            peer->kernel->role == ROLE_PEER && runs_alike(peer, line) ? point_with_errors(peer, p->n) : NULL;
        for (error_kind kind = 0; q && kind < ERROR_KINDS; kind++)
            highest =
                fmax(highest, p->errors[kind] == q->errors[kind] ? 1 : p->errors[kind] / q->errors[kind]);
    }
    return highest;
}
