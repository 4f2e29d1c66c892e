#include "report/compare.h"

#include "base/alloc.h"
#include "results/survey.h"
#include <stdlib.h>

const series *baseline_of(const section *in, role r) {
    EACH_SERIES (line, in)
        if (line->kernel->role == r && line->threads == 1 && line->number)
            return line;
    return NULL;
}

const series *main_baseline(const section *in) {
    const series *line = baseline_of(in, ROLE_C);
    for (role r = ROLE_DEBUG; !line && is_baseline(r); r++)
        line = baseline_of(in, r);
    return line;
}

ratio speedup_over(const point *baseline, const point *p) {
    return baseline == p ? (ratio){1, 1, 1} : ratio_of_means(&baseline->time, &p->time);
}

double ceiling_of(const study *s, const section *in, const series *line) {
    if (line->kernel->on_gpu)
        return facts_number(&s->facts, "gpu_peak_gb_per_s");
    const workload *w = workload_named(in->workload);
    return w ? facts_number(&s->facts, bandwidth_key(writes_arrays(w), (int)line->threads).s) : 0;
}

static bool is_peer_of(const series *peer, const series *line) {
    return peer->kernel->role == ROLE_PEER && peer->threads == line->threads &&
           same(peer->memory, line->memory) && same(peer->cache, line->cache) &&
           same(peer->params, line->params);
}

contest contest_of(const section *in, const series *line, const point *p) {
    contest c = {0};
    if (line->kernel->role != ROLE_TUNED || !p->time.count)
        return c;
    EACH_SERIES (peer, in) {
        const point *q = is_peer_of(peer, line) ? timed_point(peer, p->n) : NULL;
        if (q && q->group == p->group && (!c.peer || q->time.median < c.peer_point->time.median))
            c = (contest){peer, q, {0, 0, 0}};
    }
    double *ratios = allocate(p->time.count, sizeof *ratios);
    size_t pairs = 0;
    for (size_t i = 0; c.peer && i < p->time.count; i++)
        for (size_t j = 0; j < c.peer_point->time.count; j++)
            if (p->runs[i] == c.peer_point->runs[j])
                ratios[pairs++] = c.peer_point->seconds[j] / p->seconds[i];
    if (pairs)
        c.ratio = median_with_interval(ratios, pairs);
    free(ratios);
    return pairs ? c : (contest){0};
}
