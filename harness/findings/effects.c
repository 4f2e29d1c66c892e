#include "findings/effects.h"

#include <sys/param.h>

bool differ_in_block_alone(const series *a, const series *b) {
    return a->block && a->kernel == b->kernel && a->mode == b->mode && same(a->params, b->params) &&
           same(a->cache, b->cache);
}

extremes block_extremes(const section *in, const series *line, size_t n) {
    extremes x = {0};
    EACH_SERIES (other, in) {
        const point *p = differ_in_block_alone(line, other) ? steady_point(other, n) : NULL;
        if (p && (!x.best || p->time.mean < timed_point(x.best, n)->time.mean))
            x.best = other;
        if (p && (!x.worst || p->time.mean >= timed_point(x.worst, n)->time.mean))
            x.worst = other;
    }
    return x;
}

bool has_rounding_errors(const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (p->rounding_error > 0)
                return true;
    return false;
}

extremes rounding_extremes(const section *in, size_t n) {
    extremes x = {0};
    EACH_SERIES (line, in) {
        const point *p = timed_point(line, n);
        if (!p || isnan(p->rounding_error))
            continue;
        x.best = !x.best || p->rounding_error < timed_point(x.best, n)->rounding_error ? line : x.best;
        x.worst = !x.worst || p->rounding_error > timed_point(x.worst, n)->rounding_error ? line : x.worst;
    }
    return x;
}

static void count_cell(census *c, const point *p) {
    c->failed += is_failure(p);
    c->skipped += same(p->status, "skip");
    c->lenient += p->lenient;
    if (!p->time.count)
        return;
    c->fewest_runs = c->timed++ ? MIN(c->fewest_runs, p->time.count) : p->time.count;
    c->most_runs = MAX(c->most_runs, p->time.count);
    c->set_aside += p->set_aside_runs;
    c->disturbed += p->time.disturbed;
    c->periodic += p->periodic;
}

census census_of(const result_set *s, const source *from) {
    census c = {0};
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                if (!from || line->kernel->from == from)
                    count_cell(&c, p);
    return c;
}

const point *point_with_steps(const series *line) {
    const point *found = NULL;
    EACH_POINT (p, line)
        found = p->step_count && p->time.count ? p : found;
    return found;
}

const series *series_with_steps(const section *in) {
    EACH_SERIES (line, in)
        if (point_with_steps(line))
            return line;
    return NULL;
}

double mean_of_step(const point *p, const char *name) {
    const own_step *step = p->time.count ? find_step(p, name) : NULL;
    return step ? summarise_runs(&step->times).mean : 0;
}
