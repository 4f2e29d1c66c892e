/* What the figures need besides numbers: each line's label, panel and style, and the marks on the axes. */
#include "report/derived.h"

#include "platform/cpu.h"
#include "report/compare.h"

typedef enum { ONE_THREAD = 1, THREADS, GPU } panel;

static panel panel_of(const series *line) {
    return line->kernel->on_gpu ? GPU : line->threads > 1 ? THREADS : ONE_THREAD;
}

static const kernel *first_named(const study *s, const char *name) {
    const kernel *k = s->kernels;
    while (!same(k->name, name))
        k++;
    return k;
}

/* A variant's place among the names in variants.csv, which lists the whole build. So it is the same in every
 * figure and for every selection, and since users' variants count last, adding one restyles no other. */
static size_t style_of(const study *s, const kernel *wanted) {
    size_t style = 0;
    for (int pass = 0; pass < 3; pass++)
        for (const kernel *k = s->kernels; k < s->kernels + s->variants.rows; k++)
            if ((k->role == ROLE_USER ? 2 : k->on_gpu) == pass && first_named(s, k->name) == k) {
                style++;
                if (same(k->name, wanted->name))
                    return style;
            }
    return style;
}

/* Lines of one variant in one panel differ in their dashes. */
static void write_series(FILE *out, const study *s, const section *in) {
    EACH_SERIES (line, in) {
        size_t dash = 1;
        for (const series *other = in->series; other < line; other++)
            dash += other->number && other->kernel == line->kernel && panel_of(other) == panel_of(line);
        if (line->number)
            fprintf(out, "%s,%zu,%s,%d,%zu,%zu\n", in->id.s, line->number, plain(line->label.s).s,
                    (int)panel_of(line), style_of(s, line->kernel), dash);
    }
}

static void write_mark(FILE *out, const section *in, int in_panel, const char *kind, double value,
                       const char *label) {
    fprintf(out, "%s,%d,%s,%.6g,%s\n", in->id.s, in_panel, kind, value, plain(label).s);
}

/* At the n whose arrays would fill it. */
static void write_cache(FILE *out, const section *in, const series *line, int level, double bytes) {
    const point *p = &line->points[0];
    if (bytes > 0)
        write_mark(out, in, (int)panel_of(line), "cache", bytes * (double)p->n / p->bytes,
                   text_of("L%d %s", level, bytes_text(bytes).s).s);
}

/* `line` is the panel's last, and so has its most threads. Caches are known for one core and for all. */
static void write_panel(FILE *out, const study *s, const section *in, const series *line) {
    panel p = panel_of(line);
    const char *where = p == GPU       ? "GPU (kernel only)"
                        : p == THREADS ? "CPU (several threads)"
                                       : "CPU (one thread)";
    write_mark(out, in, (int)p, "panel", 0, text_of("%s: %s cache", where, line->cache).s);
    double ceiling = ceiling_of(s, in, line);
    text source = p == GPU       ? text_of("at the pins")
                  : p == THREADS ? text_of("on %zu threads", line->threads)
                                 : text_of("measured");
    if (ceiling > 0)
        write_mark(out, in, (int)p, "ceiling", ceiling,
                   text_of("memory ceiling %s: %s GB/s", source.s, number_text(ceiling).s).s);
    if (p == GPU)
        write_cache(out, in, line, 2, facts_number(&s->facts, "gpu_l2_bytes"));
    bool all_cores = (double)line->threads == facts_number(&s->facts, "cores");
    for (int level = 1; level <= CACHE_LEVELS && (p == ONE_THREAD || all_cores); level++)
        write_cache(out, in, line, level,
                    facts_number(&s->facts, text_of("l%d%s_bytes", level, p == THREADS ? "_total" : "").s));
}

static void write_marks(FILE *out, const study *s, const section *in) {
    const series *last[GPU + 1] = {0};
    EACH_SERIES (line, in)
        if (line->number)
            last[panel_of(line)] = line;
    text machine = {""};
    if (last[ONE_THREAD] || last[THREADS])
        text_join(&machine, " + ", facts_get(&s->facts, "cpu"));
    if (last[GPU])
        text_join(&machine, " + ", facts_get(&s->facts, "gpu"));
    write_mark(out, in, 0, "title", 0, text_of("%s (%s)", in->workload, in->type).s);
    write_mark(out, in, 0, "machine", 0, machine.s);
    for (size_t i = 0; i < in->size_count; i++)
        write_mark(out, in, 0, "size", (double)in->sizes[i], size_text(in->sizes[i]).s);
    for (int p = ONE_THREAD; p <= GPU; p++)
        if (last[p])
            write_panel(out, s, in, last[p]);
}

bool write_derived_layout(const study *s, const char *folder, error *e) {
    return write_derived(s, folder, "series.csv", "section,series,label,panel,style,dash", write_series, e) &&
           write_derived(s, folder, "marks.csv", "section,panel,kind,value,label", write_marks, e);
}
