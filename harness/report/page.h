/* Headings, paragraphs and tables, as Markdown or for a terminal. Whatever they are given stays text. */
#pragma once

#include "base/text.h"
#include <stdio.h>

typedef struct {
    FILE *out;
    bool markdown;
} page;

__attribute__((format(printf, 3, 4))) void page_heading(const page *p, int level, const char *format, ...);
__attribute__((format(printf, 2, 3))) void page_paragraph(const page *p, const char *format, ...);
/* After the last item of a list, call page_end_list. */
__attribute__((format(printf, 2, 3))) void page_item(const page *p, const char *format, ...);
void page_end_list(const page *p);
/* Lines that are shown as they are. The last ends with a newline. */
void page_code(const page *p, const char *language, const char *lines);
/* Neither the address nor the path may need escaping. The link is a paragraph. */
void page_link(const page *p, const char *before, const char *label, const char *address);
void page_image(const page *p, const char *description, const char *path);

/* The first row is the header, and sets the width. */
typedef struct {
    size_t text_columns; /* this many on the left are text; the rest are numbers, and align right */
    size_t columns;
    char **cells;
    size_t count;
} grid;

/* From a comma list. To add titles one by one, start from {.text_columns} and end with grid_end_header. */
grid grid_with_header(size_t text_columns, const char *titles);
void grid_add(grid *g, const char *cell);
void grid_add_texts(grid *g, const text cells[], size_t count);
void grid_end_header(grid *g);
static inline bool grid_has_rows(const grid *g) {
    return g->count > g->columns;
}
/* Writes the grid if it has rows, returns whether it had any, and frees it. */
bool page_grid(const page *p, grid *g);
