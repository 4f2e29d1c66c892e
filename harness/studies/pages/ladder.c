/* A case study's variants in order, each against the rung below it. */
#include "studies/pages/case_page.h"

#include "statistics/roofs.h"

const char *const ladder_titles[CLASS_END] = {
    [ONE_THREAD] = "One CPU thread", [THREADS] = "Several CPU threads", [GPU_KERNEL] = "The GPU"};

bool is_rung(const section *in, const series *line, row_class kind) {
    return class_of(line) == kind && line->number && same(line->params, in->series->params);
}

size_t fullest_size(const section *in, row_class kind) {
    size_t best = 0, most = 1;
    for (size_t i = 0; i < in->size_count; i++) {
        size_t timed = 0;
        EACH_SERIES (line, in)
            timed += is_rung(in, line, kind) && timed_point(line, in->sizes[i]);
        best = timed >= most ? in->sizes[i] : best;
        most = timed >= most ? timed : most;
    }
    return best;
}

const series *fastest_tuned(const section *in, row_class kind, size_t n) {
    const series *best = NULL;
    EACH_SERIES (line, in) {
        const point *p = is_rung(in, line, kind) ? timed_point(line, n) : NULL;
        if (p && line->kernel->role == ROLE_TUNED &&
            (!best || seconds_to_choose_by(p) < seconds_to_choose_by(timed_point(best, n))))
            best = line;
    }
    return best;
}

/* Sets the fastest tuned rung against the start of the ladder, the best library and the rate baseline. */
static void write_gain(const page *out, const section *in, row_class kind) {
    const series *start = kind == ONE_THREAD ? baseline_of(in, ROLE_C) : NULL;
    size_t n = fullest_size(in, kind);
    /* A target may take C further than the other rungs. */
    for (size_t i = 0; start && i < in->size_count; i++)
        n = timed_point(start, in->sizes[i]) ? in->sizes[i] : n;
    EACH_SERIES (line, in)
        start = !start && is_rung(in, line, kind) && timed_point(line, n) ? line : start;
    const series *best = fastest_tuned(in, kind, n);
    if (!best || !start || !timed_point(start, n) || start->kernel->role == ROLE_TUNED)
        return;
    const point *p = timed_point(best, n);
    const series *peer = contest_of(in, best, p).peer;
    ratio share = share_of_rate_baseline(in, best, p, benchmark_of(in->built_in)->rate_baseline);
    text gains = comparison(best, start, n);
    if (peer)
        text_join(&gains, ", and ", comparison(best, peer, n).s);
    if (!isnan(share.value) && !share.disturbed)
        text_append(&gains, ". It runs at %.0f%% of the rate of the tuned %s", 100 * share.value,
                    benchmark_of(in->built_in)->rate_baseline);
    page_paragraph(out, "For %s, at %s elements, %s is %s.", in->title.s, size_text(n).s, best->label.s,
                   gains.s);
}

void write_answer(const page *out, const section *in) {
    write_gain(out, in, GPU_KERNEL);
    write_gain(out, in, ONE_THREAD);
}

static text percentage(double rate, double peak) {
    return peak > 0 ? text_of(rate < 0.0995 * peak ? "%.2g%%" : "%.0f%%", 100 * rate / peak) : text_of("-");
}

/* Returns the row's largest timed cell whose size `previous` has too, or if there is none its largest. */
static const point *largest_beside(const series *line, const series *previous) {
    const point *own = NULL, *shared = NULL;
    EACH_POINT (p, line) {
        own = p->time.count ? p : own;
        shared = p->time.count && timed_point(previous, p->n) ? p : shared;
    }
    return shared ? shared : own;
}

static void write_peaks(const page *out, const section *in, const series *line) {
    const point *p = largest_beside(line, NULL);
    roofs r = roofs_over(in, line, p);
    double tensor = tensor_peak(line, p);
    if (r.compute > 0 && line->kernel->on_gpu)
        page_paragraph(
            out, "The %s peak, %s, is rated at the GPU's highest clock, and leaves out its tensor cores.%s",
            r.peak_type, rate_text(in, r.compute).s,
            tensor > 0 ? text_of(" Theirs, in dense TF32, is %s.", rate_text(in, tensor).s).s : "");
    else if (r.compute > 0)
        page_paragraph(out,
                       "The peak, %s, was measured with a loop of multiply-adds in the widest registers.",
                       rate_text(in, r.compute).s);
}

/* The first rungs are too slow for the sizes at which the later ones show their gain, so each has its own. */
static void write_rungs_by_rate(const page *out, const section *in, row_class kind) {
    grid g = {0};
    const series *previous = NULL;
    EACH_SERIES (line, in) {
        if (!is_rung(in, line, kind))
            continue;
        const point *p = largest_beside(line, previous);
        roofs r = roofs_over(in, line, p);
        double tensor = line->kernel->on_gpu ? tensor_peak(line, p) : 0;
        if (!previous)
            g = grid_with_header(
                2,
                text_of("Variant,What it does,Size,Mean time,%s,Of the %s peak%s,Speedup over the row above",
                        operations_unit(in), r.peak_type, tensor > 0 ? ",Of the TF32 peak" : "")
                    .s);
        const text cells[] = {line->label,
                              text_of("%s", line->kernel->description),
                              size_name(in, p->n),
                              mean_time(in, line, p),
                              number_text(r.gop_per_s),
                              percentage(r.gop_per_s, r.compute),
                              percentage(r.gop_per_s, tensor)};
        grid_add_texts(&g, cells, g.columns - 1);
        grid_add(&g, speedup_cell(previous, line, p->n).s);
        previous = line;
    }
    page_heading(out, 3, "%s", ladder_titles[kind]);
    page_grid(out, &g);
    if (previous)
        write_peaks(out, in, previous);
}

static void write_rungs(const page *out, const section *in, row_class kind) {
    size_t n = fullest_size(in, kind);
    grid g = grid_with_header(2, "Variant,What it does,Mean time,GB/s,Speedup over the row above");
    const series *previous = NULL;
    EACH_SERIES (line, in) {
        const point *p = is_rung(in, line, kind) ? timed_point(line, n) : NULL;
        if (!p)
            continue;
        const text cells[] = {line->label, text_of("%s", line->kernel->description), mean_time(in, line, p),
                              number_text(gb_per_second(p)), speedup_cell(previous, line, n)};
        grid_add_texts(&g, cells, COUNT_OF(cells));
        previous = line;
    }
    page_heading(out, 3, "%s, at %s elements", ladder_titles[kind], size_text(n).s);
    page_grid(out, &g);
}

void write_ladder(const page *out, const section *in) {
    page_heading(out, 2, "The ladder: %s", in->title.s);
    page_paragraph(
        out, "%s%s %s",
        is_compute_bound(in)
            ? "Each row is at the largest size that the row above has too, and its speedup is at that size. "
            : "",
        RATIOS_MEAN, MARKS_MEAN);
    for (row_class kind = ONE_THREAD; kind <= GPU_KERNEL; kind++)
        if (fullest_size(in, kind))
            (is_compute_bound(in) ? write_rungs_by_rate : write_rungs)(out, in, kind);
}
