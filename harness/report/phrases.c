#include "report/phrases.h"

#include "statistics/ceilings.h"
#include "statistics/roofs.h"
#include "workload/shape.h"

/* The shape has rank 0 if the size goes by its elements. */
static isalab_shape dimensions_at(const section *in, size_t n) {
    isalab_shape shape;
    EACH_SERIES (line, in) {
        const point *p = find_point(line, n);
        if (p && p->shape && shape_parse(&shape, p->shape, &(error){0}) && shape.rank > 1)
            return is_compute_bound(in) ? shape : (isalab_shape){0};
    }
    return (isalab_shape){0};
}

/* Returns 0 unless all the extents of that size are equal. */
static size_t side_at(const section *in, size_t n) {
    isalab_shape shape = dimensions_at(in, n);
    for (size_t d = 1; d < shape.rank; d++)
        if (shape.extent[d] != shape.extent[0])
            return 0;
    return shape.rank ? shape.extent[0] : 0;
}

/* Two sizes may give one side, as 2^20 and 2^20+7 do. The larger then has its elements too. */
text size_tic(const section *in, size_t n) {
    isalab_shape shape = dimensions_at(in, n);
    size_t side = side_at(in, n);
    if (!side)
        return shape.rank ? shape_text(&shape) : size_text(n);
    for (size_t i = 0; i < in->size_count && in->sizes[i] < n; i++)
        if (side_at(in, in->sizes[i]) == side)
            return text_of("%zu (%s)", side, size_text(n).s);
    return text_of("%zu", side);
}

text size_name(const section *in, size_t n) {
    return text_of(side_at(in, n) ? "side %s" : "%s", size_tic(in, n).s);
}

text size_phrase(const section *in, size_t n) {
    return text_of(dimensions_at(in, n).rank ? "%s" : "%s elements", size_name(in, n).s);
}

const char *size_axis(const section *in) {
    for (size_t i = 0; i < in->size_count; i++)
        if (is_on_the_axes(in, in->sizes[i]) && dimensions_at(in, in->sizes[i]).rank)
            return side_at(in, in->sizes[i]) ? "side" : "dimensions";
    return "";
}

text rate_text(const section *in, double gop_per_s) {
    const char *unit = operations_unit(in);
    return gop_per_s < 999.5 ? text_of("%s %s", number_text(gop_per_s).s, unit)
                             : text_of("%s T%s", number_text(gop_per_s / 1000).s, unit + 1);
}

text share_of_peak(const section *in, const series *line, const point *p) {
    roofs r = roofs_over(in, line, p);
    double tensor = tensor_peak(line, p);
    if (r.compute == 0)
        return (text){""};
    text said = text_of("%.0f%% of the peak of %s arithmetic", 100 * r.gop_per_s / r.compute, r.peak_type);
    if (line->kernel->on_gpu && (tensor > 0 || r.gop_per_s > r.compute))
        text_append(&said, " without tensor cores");
    if (p->bare.count)
        text_append(&said, " in vectors, and %.0f%% of its matrix unit's", 100 * r.gop_per_s / tensor);
    else if (r.gop_per_s > r.compute && tensor > 0)
        text_append(&said, ", and %.0f%% of their TF32 peak", 100 * r.gop_per_s / tensor);
    return said;
}

text marks_of(const section *in, const series *line, const point *p) {
    if (p->time.disturbed)
        return text_of("%s", disturbed_mark(true));
    if (p->throttled || p->in_cache)
        return text_of(p->throttled ? " ‡" : " †");
    return text_of("%s", is_above_ceiling(in, line, p) ? " §" : "");
}

static text factor_text(double factor) {
    return factor < 9.995 ? text_of("%.2f", factor) : number_text(factor);
}

static text compared(const series *line, const series *other, size_t n, bool with_interval) {
    ratio r = speedup_over(timed_point(other, n), timed_point(line, n));
    if (r.disturbed)
        return text_of("not compared with %s, since %s disturbed", other->label.s,
                       !steady_point(line, n) && !steady_point(other, n) ? "both were"
                       : steady_point(line, n)                           ? "that was"
                                                                         : "it was");
    if (within_noise(r))
        return text_of("within noise of %s", other->label.s);
    if (fabs(r.value - 1) < 0.005) /* real, but it would print as "1.00 times faster" */
        return text_of("as fast as %s, to the nearest percent", other->label.s);
    bool faster = r.value >= 1;
    text t = text_of("%s times %s than %s", factor_text(faster ? r.value : 1 / r.value).s,
                     faster ? "faster" : "slower", other->label.s);
    if (!isnan(r.low) && with_interval)
        text_append(&t, " (95%% interval %s to %s)", factor_text(faster ? r.low : 1 / r.high).s,
                    factor_text(faster ? r.high : 1 / r.low).s);
    return t;
}

text comparison(const series *line, const series *other, size_t n) {
    return compared(line, other, n, true);
}

text brief_comparison(const series *line, const series *other, size_t n) {
    return compared(line, other, n, false);
}

text ratio_text(ratio r) {
    text t = text_of(r.value < 0.0995 ? "%.2g" : "%.2f", r.value);
    if (r.low < r.high)
        t = text_of("%s%s ±%.0f%%", within_noise(r) ? "≈" : "", t.s, ceil(100 * (r.high / r.value - 1)));
    return text_of("%s%s", t.s, disturbed_mark(r.disturbed));
}

text time_text(const point *p) {
    return text_of("%s%s", seconds_text(p->time.mean).s, disturbed_mark(p->time.disturbed));
}

const char *const source_names[SOURCE_COUNT] = {[THE_START] = "",
                                                [THE_COMPILER] = "compiler",
                                                [SIMD] = "SIMD",
                                                [COMPILER_AND_SIMD] = "compiler and SIMD",
                                                [TUNING] = "tuning",
                                                [BETTER_CODE] = "better code",
                                                [MORE_THREADS] = "threads",
                                                [THE_GPU] = "GPU",
                                                [ITS_TRANSFERS] = "transfers",
                                                [GPU_WITH_TRANSFERS] = "GPU with transfers"};

text hardware_of(const result_set *s) {
    const facts *f = &s->sources->facts;
    text t = text_of("%s", facts_get(f, "cpu"));
    if (*facts_get(f, "gpu"))
        text_join(&t, " and ", facts_get(f, "gpu"));
    return t;
}
