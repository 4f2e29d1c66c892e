/* A page is written as headings, paragraphs, lists and tables. It goes to a terminal or a Markdown file, to a
 * web page, or to both at once. Whatever these functions are given stays text, except for page_markdown. */
#pragma once

#include "report/grid.h"
#include <stdio.h>

typedef struct {
    FILE *out;                  /* may be NULL */
    bool markdown;              /* without this, `out` gets plain text */
    struct html_document *html; /* may be NULL */
} page;

__attribute__((format(printf, 3, 4))) void page_heading(const page *p, int level, const char *format, ...);
__attribute__((format(printf, 2, 3))) void page_paragraph(const page *p, const char *format, ...);
/* After the last item of a list, call page_end_list. */
__attribute__((format(printf, 2, 3))) void page_item(const page *p, const char *format, ...);
void page_end_list(const page *p);
/* Shows lines as they are. The last must end with a newline. */
void page_code(const page *p, const char *language, const char *lines);
/* Neither the address nor the path may need escaping. The link is a paragraph. */
void page_link(const page *p, const char *before, const char *label, const char *address);
void page_image(const page *p, const char *description, const char *path);
/* Writes the grid if it has rows, returns whether it had any, and frees it. */
bool page_grid(const page *p, grid *g);
/* Includes Markdown that the user wrote. */
void page_markdown(const page *p, const char *markdown);
