#include "statistics/impossible.h"

/* No core moves more than three cache lines a cycle, at 6 GHz. No cache that is shared is four times as fast
 * as the loops that measure the ceiling in it, and no GPU's is ten times as fast as its memory. */
static const double CORE_GB_PER_S = 3 * 64 * 6, OVER_MEASURED = 4, OVER_GPU_MEMORY = 10;

static bool is_impossible(const series *line, const point *p) {
    if (!p || !p->total.count)
        return false;
    double seconds = summarise_runs(&p->total).median, gb_per_s = p->bytes / seconds / 1e9;
    double peak = facts_number(facts_of(line), "gpu_peak_gb_per_s");
    if (line->kernel->on_gpu)
        return peak > 0 && gb_per_s > OVER_GPU_MEMORY * peak;
    return gb_per_s > CORE_GB_PER_S * (double)line->threads ||
           (p->ceiling.count && OVER_MEASURED * seconds < summarise_runs(&p->ceiling).median);
}

/* If the reference is that fast too, the work needs fewer bytes than its arrays hold, as a search does. */
static bool reference_is_as_fast(const section *in, size_t n) {
    EACH_SERIES (line, in)
        if (line->kernel->role == ROLE_C && is_impossible(line, find_point(line, n)))
            return true;
    return false;
}

void drop_impossible_times(section *in) {
    for (series *line = in->series; line < in->series + in->series_count; line++)
        for (point *p = line->points; p < line->points + line->point_count; p++)
            if (p->time.count && is_impossible(line, p) && !reference_is_as_fast(in, p->n)) {
                p->time = (summary){0};
                p->status = IMPOSSIBLE;
                p->note = "its time is shorter than any cache or memory takes to move its arrays";
            }
}
