/* What the figures need besides numbers: each line's label, panel and style, and the marks on the axes. */
#include "report/figures/derived.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include "report/figures/labels.h"
#include "report/phrases.h"
#include "statistics/ceilings.h"
#include "statistics/compare.h"
#include "statistics/roofs.h"
#include <stdlib.h>

/* The style that the same variant has in an earlier panel; 0 if it is in none. */
static size_t earlier_style(const section *in, const series *line, const size_t styles[]) {
    EACH_SERIES (other, in)
        if (other->number && class_of(other) < class_of(line) && other->kernel == line->kernel &&
            same(other->params, line->params))
            return styles[other->number];
    return 0;
}

/* No two series of a panel share a style. A variant keeps its style from panel to panel where it can. The
 * rest take the lowest free ones, whose colours are furthest apart. `styles` goes by a series' number. */
static void give_styles(const section *in, row_class panel, size_t styles[]) {
    bool *is_taken = allocate(in->timed_series + 1, sizeof *is_taken);
    EACH_SERIES (line, in) {
        size_t style = line->number && class_of(line) == panel ? earlier_style(in, line, styles) : 0;
        if (style && !is_taken[style]) {
            styles[line->number] = style;
            is_taken[style] = true;
        }
    }
    size_t next = 1;
    EACH_SERIES (line, in)
        if (line->number && class_of(line) == panel && !styles[line->number]) {
            while (is_taken[next])
                next++;
            styles[line->number] = next++;
        }
    free(is_taken);
}

/* Each class of row has a panel. */
static void write_series(FILE *out, const section *in) {
    size_t *styles = allocate(in->timed_series + 1, sizeof *styles);
    for (row_class panel = ONE_THREAD; panel < CLASS_END; panel++)
        give_styles(in, panel, styles);
    EACH_SERIES (line, in)
        if (line->number)
            fprintf(out, "%s,%zu,%s,%d,%zu\n", in->id.s, line->number, figure_label(line->label.s).s,
                    (int)class_of(line), styles[line->number]);
    free(styles);
}

static void write_mark(FILE *out, const section *in, int in_panel, const char *kind, double value,
                       const char *label) {
    fprintf(out, "%s,%d,%s,%.6g,%s\n", in->id.s, in_panel, kind, value, figure_label(label).s);
}

/* A cache is marked at the size whose arrays would fill it. */
static void write_cache(FILE *out, const section *in, const series *line, int level, double bytes) {
    const point *p = &line->points[0];
    if (bytes > 0 && p->bytes > 0)
        write_mark(out, in, (int)class_of(line), "cache", bytes * (double)p->n / p->bytes,
                   text_of("L%d %s", level, bytes_text(bytes).s).s);
}

static void write_peaks(FILE *out, const section *in, const series *line, const point *p) {
    roofs r = roofs_over(in, line, p);
    double tensor = 0;
    EACH_SERIES (other, in)
        EACH_POINT (q, other)
            tensor = class_of(other) == class_of(line) ? fmax(tensor, tensor_peak(other, q)) : tensor;
    text what = text_of("%s peak: %s", r.peak_type, rate_text(in, r.compute).s);
    if (line->threads > 1)
        text_append(&what, " on %zu threads", line->threads);
    if (line->kernel->on_gpu)
        text_append(&what, " without tensor cores");
    if (r.compute > 0)
        write_mark(out, in, (int)class_of(line), "ceiling", r.compute, what.s);
    if (tensor > 0)
        write_mark(out, in, (int)class_of(line), "tensor", tensor,
                   text_of("%s peak: %s", line->kernel->on_gpu ? "tensor cores' TF32" : "matrix unit's",
                           rate_text(in, tensor).s)
                       .s);
}

static void write_memory_ceiling(FILE *out, const section *in, const series *line, const point *p) {
    double ceiling = ceiling_of(in, line, p);
    text what = text_of(class_of(line) == GPU_KERNEL ? "peak memory bandwidth"
                        : is_end_to_end(line->mode)  ? "PCIe ceiling"
                                                     : "memory ceiling");
    text_append(&what, ": %s GB/s", number_text(ceiling).s);
    if (line->threads > 1)
        text_append(&what, " on %zu threads", line->threads);
    if (p->ceiling.count)
        text_append(&what, " at %s", size_text(p->n).s);
    if (ceiling > 0)
        write_mark(out, in, (int)class_of(line), "ceiling", ceiling, what.s);
}

/* `line` is the panel's last, and so has its most threads. Caches are known for one core and for all. */
static void write_panel(FILE *out, const section *in, const series *line) {
    static const char *const titles[CLASS_END] = {[ONE_THREAD] = "CPU (one thread)",
                                                  [THREADS] = "CPU (several threads)",
                                                  [GPU_KERNEL] = "GPU (kernel only)",
                                                  [GPU_END_TO_END] = "GPU (end to end with transfers)"};
    const facts *f = facts_of(line);
    row_class p = class_of(line);
    text title = text_of(p == GPU_END_TO_END ? "%s" : "%s: %s cache", titles[p], line->cache);
    if (in->whole->source_count > 1)
        text_append(&title, "; caches and ceiling of %s", line->kernel->from->name.s);
    write_mark(out, in, (int)p, "panel", 0, in->whole->is_typed ? "As typed" : title.s);
    const point *largest = &line->points[line->point_count - 1];
    while (!largest->time.count)
        largest--;
    (is_compute_bound(in) ? write_peaks : write_memory_ceiling)(out, in, line, largest);
    if (p == GPU_KERNEL)
        write_cache(out, in, line, 2, facts_number(f, "gpu_l2_bytes"));
    bool all_cores = (double)line->threads == facts_number(f, "cores");
    for (int level = 1; level <= CACHE_LEVELS && (p == ONE_THREAD || (p == THREADS && all_cores)); level++)
        write_cache(out, in, line, level,
                    facts_number(f, text_of("l%d%s_bytes", level, p == THREADS ? "_total" : "").s));
}

static void write_marks(FILE *out, const section *in) {
    const series *last[CLASS_END] = {0};
    text hardware = {""};
    EACH_SERIES (line, in) {
        const char *model = facts_get(facts_of(line), line->kernel->on_gpu ? "gpu" : "cpu");
        if (line->number && !strstr(hardware.s, model))
            text_join(&hardware, " + ", model);
        if (line->number)
            last[class_of(line)] = line;
    }
    write_mark(out, in, 0, "title", 0,
               in->whole->is_typed ? in->title.s : text_of("%s (%s)", in->name.s, in->type).s);
    write_mark(out, in, 0, "machine", 0, hardware.s);
    for (size_t i = 0; i < in->size_count; i++)
        if (is_on_the_axes(in, in->sizes[i]))
            write_mark(out, in, 0, "size", (double)in->sizes[i], size_tic(in, in->sizes[i]).s);
    if (*size_axis(in))
        write_mark(out, in, 0, "axis", 0, size_axis(in));
    for (row_class p = ONE_THREAD; p < CLASS_END; p++)
        if (last[p])
            write_panel(out, in, last[p]);
}

const derived_file series_file = {"series.csv", "section,series,label,panel,style",
                                  .write_rows = write_series};
const derived_file marks_file = {"marks.csv", "section,panel,kind,value,label", .write_rows = write_marks};
