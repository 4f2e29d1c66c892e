#include "report/grid.h"

#include "base/alloc.h"
#include <stdlib.h>

void grid_add(grid *g, const char *cell) {
    *APPEND(g->cells, g->count) = new_text("%s", cell);
}

void grid_add_texts(grid *g, const text cells[], size_t count) {
    for (size_t i = 0; i < count; i++)
        grid_add(g, cells[i].s);
}

void grid_end_header(grid *g) {
    g->columns = g->count;
}

grid grid_with_header(size_t text_columns, const char *titles) {
    grid g = {.text_columns = text_columns};
    text list = text_of("%s", titles);
    for (char *rest = list.s, *title; (title = strsep(&rest, ","));)
        grid_add(&g, title);
    grid_end_header(&g);
    return g;
}

void grid_free(grid *g) {
    for (size_t i = 0; i < g->count; i++)
        free(g->cells[i]);
    free(g->cells);
    *g = (grid){0};
}
