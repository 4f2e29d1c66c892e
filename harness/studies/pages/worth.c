#include "studies/pages/worth.h"

#include "report/phrases.h"
#include "statistics/compare.h"
#include "statistics/roofs.h"

static workload_point point_at(const section *in, size_t n) {
    workload_point c = {in,
                        n,
                        0,
                        text_of("%s", in->workload),
                        {fastest_at(in, n, ONE_THREAD, THREADS), fastest_at(in, n, GPU_KERNEL, GPU_KERNEL),
                         fastest_at(in, n, GPU_END_TO_END, GPU_END_TO_END)}};
    for (place at = ON_CPU; at < PLACE_COUNT; at++)
        if (c.best[at])
            c.intensity = roofs_over(in, c.best[at], timed_point(c.best[at], n)).intensity;
    if (is_compute_bound(in))
        text_join(&c.name, ", ", size_name(in, n).s);
    return c;
}

static void add_point(roofline *r, workload_point c) {
    if (c.intensity == 0)
        return;
    workload_point *slot = APPEND(r->items, r->count);
    for (; slot > r->items && slot[-1].intensity > c.intensity; slot--)
        slot[0] = slot[-1];
    *slot = c;
}

/* A workload is shown at the largest size at which the CPU was timed, since a study may take the GPU further.
 */
static size_t chief_size(const section *in) {
    for (size_t i = in->size_count; i-- > 0;)
        if (fastest_at(in, in->sizes[i], ONE_THREAD, THREADS))
            return in->sizes[i];
    return largest_timed(in);
}

/* A workload is shown in its first case, and in the type in which it races the libraries. */
static void add_section(roofline *r, const section *in) {
    if (!in->built_in || benchmark_of(in->built_in)->only_moves ||
        !same(in->case_name, in->built_in->cases[0]) ||
        type_named(in->type) != catalogue_entry_of(in->built_in)->peer_type)
        return;
    for (const size_t *n = in->sizes; n < in->sizes + in->size_count; n++)
        if (is_compute_bound(in) || *n == chief_size(in))
            add_point(r, point_at(in, *n));
}

/* PCIe's slope is that of one direction, though a workload that writes arrays has a ceiling of both added
 * together. */
static double slope_over(const section *in, const series *line, const point *p) {
    bool both_ways = is_end_to_end(line->mode) && writes_arrays(in->built_in);
    return roofs_over(in, line, p).memory / (both_ways ? 2 : 1);
}

/* Each slope is the highest ceiling that was found, leaving out those in the CPU's cache if any other is
 * known. A CPU kernel that was faster than a measured roof raises it. */
static void find_roofs(roofline *r, const facts *f) {
    double in_cache = 0, seen = 0;
    for (const workload_point *c = r->items; c < r->items + r->count; c++)
        for (place at = ON_CPU; at < PLACE_COUNT; at++) {
            const series *line = c->best[at];
            if (!line)
                continue;
            const point *p = timed_point(line, c->n);
            double *highest = at == ON_CPU && p->in_cache ? &in_cache : &r->bandwidth[at];
            *highest = fmax(*highest, slope_over(c->section, line, p));
            if (at == ON_CPU && !p->bare.count)
                r->peak[at] = fmax(r->peak[at], roofs_over(c->section, line, p).gop_per_s);
            if (at == ON_CPU)
                seen = fmax(seen, gb_per_second(p));
            r->tensor_peak[at] = fmax(r->tensor_peak[at], tensor_peak(line, p));
            r->threads = line->threads > r->threads ? line->threads : r->threads;
        }
    r->is_in_cache = r->bandwidth[ON_CPU] == 0;
    if (r->is_in_cache)
        r->bandwidth[ON_CPU] = in_cache;
    if (r->bandwidth[ON_CPU] > 0)
        r->bandwidth[ON_CPU] = fmax(r->bandwidth[ON_CPU], seen);
    const double measured = r->threads ? facts_number(f, peak_key("f32", r->threads).s) : 0;
    r->peak[ON_CPU] = measured > 0 ? fmax(measured, r->peak[ON_CPU]) : 0;
    r->peak[ON_GPU] = r->peak[BEHIND_PCIE] = facts_number(f, peak_key("f32", 0).s);
}

roofline roofline_of(const result_set *s) {
    roofline r = {0};
    EACH_SECTION (in, s)
        add_section(&r, in);
    for (size_t i = 0; i < s->companion_count; i++)
        add_section(&r, &s->companions[i]);
    find_roofs(&r, &s->sources->facts);
    return r;
}

double roofs_cross_at(const roofline *r) {
    if (r->bandwidth[ON_CPU] * r->peak[ON_CPU] * r->bandwidth[BEHIND_PCIE] * r->peak[BEHIND_PCIE] == 0)
        return (double)NAN;
    if (r->peak[BEHIND_PCIE] < r->peak[ON_CPU])
        return (double)INFINITY;
    return r->bandwidth[BEHIND_PCIE] >= r->bandwidth[ON_CPU] ? 0
                                                             : r->peak[ON_CPU] / r->bandwidth[BEHIND_PCIE];
}

ratio gain_with_transfers(const workload_point *c) {
    const point *cpu = timed_point(c->best[ON_CPU], c->n), *gpu = timed_point(c->best[BEHIND_PCIE], c->n);
    return cpu && gpu ? speedup_over(cpu, gpu) : NO_RATIO;
}

const workload_point *wins_from(const roofline *r) {
    const workload_point *first = NULL;
    for (const workload_point *c = r->items; c < r->items + r->count; c++) {
        ratio speedup = gain_with_transfers(c);
        if (isnan(speedup.value) || speedup.disturbed)
            continue;
        if (speedup.value <= 1 || within_noise(speedup))
            first = NULL;
        else if (!first)
            first = c;
    }
    return first;
}
