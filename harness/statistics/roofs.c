#include "statistics/roofs.h"

#include "statistics/ceilings.h"
#include "statistics/compare.h"

static const char *flop_type_of(const point *p) {
    return p->flops > 0 && p->flop_type && *p->flop_type ? p->flop_type : NULL;
}

/* Without stated flops, a built-in workload has its nominal operations, which count as f32. Data in a core's
 * own cache has no memory roof. */
roofs roofs_over(const section *in, const series *line, const point *p) {
    double operations = p->flops > 0 ? p->flops : catalogue_entry_of(in->built_in)->operations * (double)p->n;
    roofs r = {operations / p->bytes, operations / p->time.mean / 1e9, ceiling_of(in, line, p),
               .peak_type = flop_type_of(p) ? flop_type_of(p) : "f32"};
    r.compute = facts_number(facts_of(line), peak_key(r.peak_type, line->threads).s);
    const double tensor = tensor_peak(line, p);
    /* A cell is held to the peak of a unit for matrices only if it is seen to use one. */
    const double roof = tensor > 0 && (r.gop_per_s > r.compute || p->bare.count) ? tensor : r.compute;
    r.is_compute_bound = p->flops > 0 && roof > 0 &&
                         (r.memory > 0 ? r.intensity * r.memory > roof : p->in_cache && r.intensity >= 1);
    r.share = r.is_compute_bound ? r.gop_per_s / roof : share_of_ceiling(in, line, p, gb_per_second(p)).value;
    return r;
}

double tensor_peak(const series *line, const point *p) {
    if (p->bare.count)
        return p->flops / summarise_runs(&p->bare).min / 1e9;
    return line->kernel->on_gpu && flop_type_of(p) && same(flop_type_of(p), "f32")
               ? facts_number(facts_of(line), peak_key("tf32", 0).s)
               : 0;
}

/* By a fixed intensity, about where a CPU's two roofs meet, so that a page has one form on every machine. */
bool is_compute_bound(const section *in) {
    enum { FROM_INTENSITY = 10 };
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (p->flops > 0 && p->flops >= FROM_INTENSITY * p->bytes)
                return true;
    return false;
}

bool any_is_compute_bound(const result_set *s) {
    EACH_SECTION (in, s)
        if (is_compute_bound(in))
            return true;
    return false;
}

const char *operations_unit(const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (flop_type_of(p))
                return flop_type_of(p)[0] == 'f' ? "GFLOP/s" : "GOP/s";
    return "GOP/s";
}
