#include "statistics/ceilings.h"

#include "statistics/compare.h"

/* A folder without the column ceiling_s may have these facts instead, measured once before its first group.
 */
static double ceiling_among_facts(const section *in, const series *line) {
    const facts *f = facts_of(line);
    const workload *w = in->built_in;
    if (!w)
        return 0;
    if (class_of(line) == GPU_END_TO_END)
        return facts_number(f, "gpu_h2d_gb_per_s") +
               (writes_arrays(w) ? facts_number(f, "gpu_d2h_gb_per_s") : 0);
    return facts_number(
        f, text_of("cpu_%s_gb_per_s_threads_%zu", writes_arrays(w) ? "copy" : "read", line->threads).s);
}

/* A kernel's own loads can cross PCIe faster than the bare copy that was timed beside them. */
static bool has_ceiling(const series *line, const point *p) {
    return line->mode != MAPPED && p->bytes > 0;
}

double ceiling_of(const section *in, const series *line, const point *p) {
    if (!has_ceiling(line, p))
        return 0;
    if (class_of(line) == GPU_KERNEL)
        return facts_number(facts_of(line), "gpu_peak_gb_per_s");
    return p->ceiling.count ? p->bytes / summarise_runs(&p->ceiling).median / 1e9
                            : ceiling_among_facts(in, line);
}

ratio share_of_ceiling(const section *in, const series *line, const point *p, double gb_per_s) {
    if (p->ceiling.count && has_ceiling(line, p))
        return paired_share(&p->ceiling, p);
    double ceiling = ceiling_of(in, line, p);
    return ceiling > 0 ? without_interval(gb_per_s / ceiling, p->time.disturbed) : NO_RATIO;
}

/* In cache, the measuring loop is a fair guide but no bound. */
bool is_above_ceiling(const section *in, const series *line, const point *p) {
    ratio share = share_of_ceiling(in, line, p, gb_per_second(p));
    return p->ceiling.count ? share.low > 1 && !p->in_cache : share.value > 1;
}
