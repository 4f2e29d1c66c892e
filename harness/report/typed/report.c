/* The report of a typed table. */
#include "report/typed/typed.h"

#include "base/alloc.h"
#include "report/analysis.h"
#include "report/figures/derived.h"
#include "report/html/html.h"
#include "report/output.h"
#include "report/report.h"
#include "report/tables/by_size.h"
#include <stdlib.h>

static void write_tables(const page *out, const section *in) {
    grid g = grid_by_size(in, in->sizes, in->size_count);
    EACH_SERIES (line, in)
        grid_add_series(&g, in, line, in->sizes, in->size_count, mean_time);
    page_heading(out, 2, "Mean runtime");
    page_grid(out, &g);
    for (const series *baseline = in->series; baseline + 1 < in->series + in->series_count; baseline++) {
        g = grid_by_size(in, in->sizes, in->size_count);
        for (const series *line = baseline + 1; line < in->series + in->series_count; line++) {
            grid_add(&g, line->label.s);
            for (size_t i = 0; i < in->size_count; i++)
                grid_add(&g, speedup_cell(baseline, line, in->sizes[i]).s);
        }
        page_heading(out, 2, "Speedup over %s", baseline->label.s);
        page_grid(out, &g);
    }
}

/* The table must not be among the files that are about to be written, nor the folder be a run's. */
static bool is_safe_to_write(const result_set *s, const char *root, error *e) {
    static const char *const written[] = {"summary.csv", "speedup.csv", "series.csv",
                                          "marks.csv",   "report.md",   "report.html"};
    const char *path = s->sources->samples.path;
    for (size_t i = 0; i < COUNT_OF(written); i++)
        if (is_same_file(path, root, written[i]))
            return BAD_INPUT(e, "the report would overwrite %s; give --out another folder", path);
    if (holds_run(root))
        return BAD_INPUT(e, "%s holds a run, whose report this would replace; give --out another folder",
                         root);
    for (size_t i = 0; i < COUNT_OF(written); i++)
        if (!outputs_are_ours(root, written[i], e))
            return false;
    return true;
}

bool typed_write(const result_set *s, const char *root,
                 void (*more)(const page *, const result_set *, const void *), const void *context,
                 error *e) {
    static const derived_file *const files[] = {&summary_file, &speedup_file, &series_file, &marks_file,
                                                NULL};
    draft d;
    analysis own;
    figure_list figures = figures_choose(s);
    bool ok = analysis_read(&own, root, e) && is_safe_to_write(s, root, e) && make_folders(root, e) &&
              write_derived(files, s, root, e) && figures_draw(&figures, root, root, e) &&
              draft_open(&d, root, "report.md", e);
    if (ok) {
        const page out = {d.stream, true, html_open(root)};
        write_title(&out, &own, text_of("isalab report: %s", s->sections->title.s).s);
        page_paragraph(&out,
                       "isalab did not measure these times. A speedup is an earlier row's time divided by a "
                       "later row's; with one mean a cell, it has no interval.");
        write_tables(&out, s->sections);
        if (more)
            more(&out, s, context);
        write_analysis(&out, &own);
        figures_show(&out, &figures);
        ok = output_commit(&d, e) && html_save(out.html, "report.html", e) &&
             figures_retire_old(&figures, root, e);
        html_free(out.html);
    }
    free(own.body);
    free(figures.items);
    return ok;
}

bool write_typed_report(const char *path, size_t size, const char *root, error *e) {
    result_set s;
    bool ok = typed_load(&s, path, size, e) && typed_write(&s, root, NULL, NULL, e);
    result_set_free(&s);
    return ok;
}
