#include "report/tables/by_size.h"

#include "statistics/roofs.h"

const char *instead_of_time(const series *line, size_t n) {
    const point *p = find_point(line, n);
    if (p && same(p->status, IMPOSSIBLE))
        return IMPOSSIBLE;
    return p && same(p->status, "skip") ? "skipped" : p && same(p->status, "fail") ? "failed" : "-";
}

grid grid_by_size(const section *in, const size_t sizes[], size_t count) {
    grid g = {.text_columns = 1};
    grid_add(&g, "Variant");
    for (size_t i = 0; i < count; i++)
        grid_add(&g, size_name(in, sizes[i]).s);
    grid_end_header(&g);
    return g;
}

void grid_add_series(grid *g, const section *in, const series *line, const size_t sizes[], size_t count,
                     cell_writer *cell) {
    grid_add(g, line->label.s);
    for (size_t i = 0; i < count; i++) {
        const point *p = timed_point(line, sizes[i]);
        grid_add(g, p ? cell(in, line, p).s : instead_of_time(line, sizes[i]));
    }
}

void write_by_size(const page *out, const section *in, cell_writer *cell) {
    grid g = grid_by_size(in, in->sizes, in->size_count);
    EACH_SERIES (line, in)
        grid_add_series(&g, in, line, in->sizes, in->size_count, cell);
    page_heading(out, 3, "%s", in->title.s);
    page_grid(out, &g);
}

text plain_time(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    return time_text(p);
}

text rate_cell(const section *in, const series *line, const point *p) {
    return text_of("%s%s", number_text(roofs_over(in, line, p).gop_per_s).s,
                   disturbed_mark(p->time.disturbed));
}

text mean_time(const section *in, const series *line, const point *p) {
    return text_of("%s%s", seconds_text(p->time.mean).s, marks_of(in, line, p).s);
}

text speedup_cell(const series *baseline, const series *line, size_t n) {
    const point *base = timed_point(baseline, n), *p = timed_point(line, n);
    return base && p ? ratio_text(speedup_over(base, p)) : text_of("%s", instead_of_time(line, n));
}
