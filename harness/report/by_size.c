#include "report/by_size.h"

#include "base/alloc.h"
#include "report/size_names.h"
#include "statistics/compare.h"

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

size_t main_sizes(const section *in, const size_t **sizes) {
    static const size_t LAB_SIZES[] = {1 << 20, 1 << 24, 1 << 28};
    size_t found = 0;
    for (size_t i = 0; i < in->size_count; i++)
        found += found < COUNT_OF(LAB_SIZES) && in->sizes[i] == LAB_SIZES[found];
    *sizes = found == COUNT_OF(LAB_SIZES) ? LAB_SIZES : in->sizes;
    return found == COUNT_OF(LAB_SIZES) ? found : in->size_count;
}

bool is_main_size(const section *in, size_t n) {
    const size_t *sizes;
    for (size_t i = 0, count = main_sizes(in, &sizes); i < count; i++)
        if (sizes[i] == n)
            return true;
    return false;
}

text plain_time(const section *in, const series *line, const point *p) {
    (void)in, (void)line;
    return text_of("%s%s", seconds_text(p->time.mean).s, disturbed_mark(p->time.disturbed));
}

text mean_time(const section *in, const series *line, const point *p) {
    return text_of("%s%s", seconds_text(p->time.mean).s, marks_of(in, line, p).s);
}

text speedup_cell(const series *baseline, const series *line, size_t n) {
    const point *base = timed_point(baseline, n), *p = timed_point(line, n);
    return base && p ? ratio_text(speedup_over(base, p)) : text_of("%s", instead_of_time(line, n));
}
