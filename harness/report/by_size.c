#include "report/by_size.h"

const char *instead_of_time(const series *line, size_t n) {
    const point *p = find_point(line, n);
    return p && same(p->status, "skip") ? "skipped" : p && same(p->status, "fail") ? "failed" : "-";
}

grid grid_by_size(const size_t sizes[], size_t count) {
    grid g = {.text_columns = 1};
    grid_add(&g, "Variant");
    for (size_t i = 0; i < count; i++)
        grid_add(&g, size_text(sizes[i]).s);
    grid_end_header(&g);
    return g;
}

void grid_add_series(grid *g, const series *line, const size_t sizes[], size_t count,
                     text (*cell)(const point *)) {
    grid_add(g, line->label.s);
    for (size_t i = 0; i < count; i++) {
        const point *p = timed_point(line, sizes[i]);
        grid_add(g, p ? cell(p).s : instead_of_time(line, sizes[i]));
    }
}
