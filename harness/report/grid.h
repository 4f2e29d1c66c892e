/* A table of text, which is filled a cell at a time and then written by page_grid. */
#pragma once

#include "base/text.h"

/* The first row is the header, and sets the width. */
typedef struct {
    size_t text_columns; /* this many on the left are text; the rest are numbers, and align right */
    size_t columns;
    char **cells;
    size_t count;
} grid;

/* The titles are a comma list. To add them one by one, start from {.text_columns} and end with
 * grid_end_header. */
grid grid_with_header(size_t text_columns, const char *titles);
void grid_add(grid *g, const char *cell);
void grid_add_texts(grid *g, const text cells[], size_t count);
void grid_end_header(grid *g);
static inline bool grid_has_rows(const grid *g) {
    return g->count > g->columns;
}
void grid_free(grid *g);
