/* Says how near each row comes to its ceiling. */
#include "report/prose/prose.h"

#include "base/alloc.h"
#include "findings/roofline.h"

static text standing(const section *in, const series *line, const roofed *r) {
    const roofs *over = &r->roofs;
    if (over->is_compute_bound && over->share > 1)
        return text_of("%s: %s", rate_text(in, over->gop_per_s).s, share_of_peak(in, line, r->point).s);
    if (over->is_compute_bound)
        return text_of("%s, %s %s, which is the lower roof", share_of_peak(in, line, r->point).s,
                       number_text(over->compute).s, operations_unit(in));
    text said = text_of("%.0f%% of a ceiling of %s GB/s", 100 * over->share, number_text(over->memory).s);
    if (r->point->in_cache)
        text_append(&said, r->point->ceiling.count
                               ? ", on data that fits in cache"
                               : ", but its data fits in cache, so that ceiling does not bind it");
    else if (over->compute > 0 && over->intensity > 0)
        text_append(&said, ", and %.2g%% of the peak of %s arithmetic", 100 * over->gop_per_s / over->compute,
                    over->peak_type);
    return said;
}

static void write_bound(const page *out, const section *in, size_t n) {
    static const char *const names[CLASS_END] = {[ONE_THREAD] = "On one thread",
                                                 [THREADS] = "On several threads",
                                                 [GPU_KERNEL] = "On the GPU",
                                                 [GPU_END_TO_END] = "With transfers"};
    for (row_class c = ONE_THREAD; c < CLASS_END; c++) {
        const series *line = best_under_roof(in, n, c);
        roofed r = line ? under_roof(in, line, n) : (roofed){0};
        if (!r.point || r.point->time.disturbed)
            continue;
        page_item(out, "%s, the best row%s, %s, reaches %s.", names[c],
                  line == fastest_at(in, n, c, c) ? "" : " with a ceiling", line->label.s,
                  standing(in, line, &r).s);
    }
    page_end_list(out);
}

static text or_dash(double figure) {
    return figure > 0 ? number_text(figure) : text_of("-");
}

static void write_shares(const page *out, const section *in) {
    size_t n = largest_timed(in);
    bool has_flops = false;
    EACH_SERIES (line, in)
        has_flops = has_flops || (timed_point(line, n) && timed_point(line, n)->flops > 0);
    grid g = grid_with_header(
        1, has_flops ? text_of("Variant,GB/s,Ceiling,%s,Peak,Lower roof,Share", operations_unit(in)).s
                     : "Variant,GB/s,Ceiling,Share");
    EACH_SERIES (line, in) {
        roofed r = under_roof(in, line, n);
        if (!r.point)
            continue;
        const text memory[] = {line->label, number_text(gb_per_second(r.point)), or_dash(r.roofs.memory)};
        const text work[] = {or_dash(r.roofs.gop_per_s), or_dash(r.roofs.compute),
                             text_of("%s", r.roofs.is_compute_bound    ? "arithmetic"
                                           : is_end_to_end(line->mode) ? "transfer"
                                                                       : "memory")};
        grid_add_texts(&g, memory, COUNT_OF(memory));
        grid_add_texts(&g, work, has_flops ? COUNT_OF(work) : 0);
        grid_add(&g, text_of("%.0f%%%s", 100 * r.roofs.share, marks_of(in, line, r.point).s).s);
    }
    page_heading(out, 3, "%s, at %s", in->title.s, size_name(in, n).s);
    write_bound(out, in, n);
    page_grid(out, &g);
}

const topic ceilings_topic = {
    "How near the ceiling",
    "An end-to-end call's ceiling is the rate of a bare pinned transfer; for a workload that writes an "
    "array, "
    "that of both directions added together. A mapped row makes no such transfer, and has none. Where a "
    "ceiling was measured in a row's own rounds, the share is paired round by round.",
    has_roofs, write_shares};
