#include "report/figures/figures.h"

#include "base/alloc.h"
#include "findings/effects.h"
#include "findings/roofline.h"
#include "findings/sources.h"
#include "report/figures/derived.h"
#include "report/figures/labels.h"
#include "report/output.h"
#include "statistics/compare.h"
#include "statistics/roofs.h"
#include <stdlib.h>

#define MANIFEST PLOTS "figures.txt"

/* A typed table has every row as a baseline. Its first tables of speedups are drawn too, up to so many cells
 * in all. */
enum { MOST_TYPED_CELLS = 2000 };

void figures_add(figure_list *list, const section *in, const char *script, const series *baseline,
                 const char *what) {
    figure *f = APPEND(list->items, list->count);
    *f = (figure){in, script, plain(baseline ? baseline->kernel->name : ""),
                  text_of("%s: %s", in->title.s, what), text_of(PLOTS "%s-%s", in->id.s, script)};
    if (baseline) {
        text_append(&f->description, " over %s", baseline->label.s);
        role r = baseline->kernel->role;
        text_append(&f->path, "-%s", is_baseline(r) ? role_names[r] : text_of("%zu", baseline->number).s);
    }
    text_append(&f->path, ".png");
}

static bool has_contest(const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (contest_of(in, line, p).peer)
                return true;
    return false;
}

figure_list figures_choose(const result_set *s) {
    figure_list list = {0};
    EACH_SECTION (in, s) {
        if (!in->timed_series)
            continue;
        EACH_SERIES (line, in)
            if (is_a_baseline(in, line) &&
                (!s->is_typed || line->number * in->timed_series * in->size_count <= MOST_TYPED_CELLS))
                figures_add(&list, in, "table", line, "table of speedups");
        figures_add(&list, in, "time", NULL, "time against size");
        if (s->is_typed)
            continue;
        if (has_sources(in))
            figures_add(&list, in, "sources", NULL, "where the speedup comes from");
        if (has_roofline(in))
            figures_add(&list, in, "roofline", NULL, "roofline");
        if (is_compute_bound(in))
            figures_add(&list, in, "rate", NULL, "rate of arithmetic against size");
        else if (in->series->points->bytes > 0)
            figures_add(&list, in, "bandwidth", NULL, "bandwidth against size");
        if (main_baseline(in))
            figures_add(&list, in, "speedup", main_baseline(in), "speedup against size");
        if (has_contest(in))
            figures_add(&list, in, "peers", NULL, "tuned variants against the best library");
        if (series_with_steps(in))
            figures_add(&list, in, "steps", NULL, "time split by step");
        if (has_rounding_errors(in))
            figures_add(&list, in, "rounding", NULL, "rounding error against size");
    }
    return list;
}

static bool is_retired(const figure_list *figures, const char *path) {
    for (size_t i = 0; i < figures->count; i++)
        if (same(figures->items[i].path.s, path))
            return false;
    return starts_with(path, PLOTS) && !strchr(path + strlen(PLOTS), '/') && strstr(path, ".png");
}

bool figures_retire_old(const figure_list *figures, const char *root, error *e) {
    char *manifest = read_file(root, MANIFEST, NULL);
    bool ok = true;
    for (char *rest = manifest, *path; ok && (path = strsep(&rest, "\r\n"));)
        ok = !is_retired(figures, path) || output_retire(root, path, e);
    free(manifest);
    draft d;
    if (!ok || !draft_open(&d, root, MANIFEST, e))
        return false;
    for (size_t i = 0; i < figures->count; i++)
        fprintf(d.stream, "%s\n", figures->items[i].path.s);
    return output_commit(&d, e);
}

void figures_show(const page *out, const figure_list *figures) {
    if (figures->count)
        page_heading(out, 2, "Figures");
    explain_stand_ins(out);
    for (const figure *f = figures->items; f < figures->items + figures->count; f++) {
        if (f == figures->items || f[-1].section != f->section)
            page_heading(out, 3, "%s", f->section->title.s);
        page_image(out, f->description.s, f->path.s);
    }
}
