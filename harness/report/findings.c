/* Sentences that read the lab's tables. Every number and every comparative in them comes from the rows. */
#include "report/parts.h"

#include "report/compare.h"
#include <math.h>

static text comparison(const series *line, const series *other, size_t n) {
    ratio r = speedup_over(timed_point(other, n), timed_point(line, n));
    if (within_noise(r))
        return text_of("within noise of %s", other->label.s);
    if (fabs(r.value - 1) < 0.005) /* real, but it would print as "1.00 times faster" */
        return text_of("as fast as %s, to the nearest percent", other->label.s);
    bool faster = r.value >= 1;
    text t = text_of("%.2f times %s than %s", faster ? r.value : 1 / r.value, faster ? "faster" : "slower",
                     other->label.s);
    if (!isnan(r.low))
        text_append(&t, " (95%% interval %.2f to %.2f)", faster ? r.low : 1 / r.high,
                    faster ? r.high : 1 / r.low);
    return t;
}

static text rate(const study *s, const section *in, const series *line, const point *p) {
    double ceiling = ceiling_of(s, in, line);
    text t = text_of("%s GB/s", number_text(gb_per_second(p)).s);
    if (p->in_cache)
        text_append(&t, " on data that fits in cache");
    else if (ceiling > 0)
        text_append(&t, ", %.0f%% of its memory ceiling", 100 * gb_per_second(p) / ceiling);
    return t;
}

static const series *fastest(const series *const rows[], size_t count, size_t n, bool on_gpu) {
    const series *best = NULL;
    for (size_t i = 0; i < count; i++)
        if (rows[i]->kernel->on_gpu == on_gpu && timed_point(rows[i], n) &&
            (!best || timed_point(rows[i], n)->time.mean < timed_point(best, n)->time.mean))
            best = rows[i];
    return best;
}

static void write_gpu_against_cpu(const page *out, const series *const rows[], size_t count, size_t n) {
    const series *cpu = fastest(rows, count, n, false), *gpu = fastest(rows, count, n, true);
    if (cpu && gpu)
        page_paragraph(
            out,
            "At %s the fastest GPU row, %s, is %s, the fastest CPU row. That is the kernel alone, on "
            "data that is already on the card.",
            size_text(n).s, gpu->label.s, comparison(gpu, cpu, n).s);
}

void write_findings(const page *out, const study *s, const section *in, const series *const rows[],
                    size_t count) {
    size_t smallest = 0, largest = 0;
    for (size_t i = 0; i < in->size_count; i++)
        if (fastest(rows, count, in->sizes[i], false) || fastest(rows, count, in->sizes[i], true)) {
            smallest = smallest ? smallest : in->sizes[i];
            largest = in->sizes[i];
        }
    if (!largest)
        return;
    const workload *w = workload_named(in->workload);
    page_heading(out, 3, "%s: what the tables show", in->title.s);
    page_paragraph(out, "%s%sAt %s elements, row by row:", w ? w->about : "", w ? " " : "",
                   size_text(largest).s);
    const series *previous = NULL;
    for (size_t i = 0; i < count; i++) {
        const point *p = timed_point(rows[i], largest);
        if (!p)
            continue;
        page_item(out, "%s moves %s%s%s.%s%s", rows[i]->label.s, rate(s, in, rows[i], p).s,
                  previous ? ", and is " : "", previous ? comparison(rows[i], previous, largest).s : "",
                  *rows[i]->kernel->description ? " " : "", rows[i]->kernel->description);
        previous = rows[i];
    }
    page_end_list(out);
    if (smallest != largest)
        write_gpu_against_cpu(out, rows, count, smallest);
    write_gpu_against_cpu(out, rows, count, largest);
}
