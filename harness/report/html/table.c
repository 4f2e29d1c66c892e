/* Writes tables. Paper cannot scroll, and a style sheet cannot measure. So each table says how many
 * characters wide it must be, and kit/report.css prints it in type that is small enough. */
#include "report/html/parts.h"

#include "base/alloc.h"
#include <stdlib.h>
#include <sys/param.h>

/* These are in characters. A cell of up to LONGEST_UNBROKEN is a number or a name, and stays on one line. A
 * longer one is prose, and may be as narrow as the style sheet's .prose. */
enum { LONGEST_UNBROKEN = 28, PROSE_WIDTH = 22, PADDING = 2 };
/* A table with no more rows is kept on one page. */
enum { FEW_ROWS = 16 };
/* A wider table would need type under 6 points on an upright page, so it gets a page on its side. */
enum { WIDEST_UPRIGHT = 135 };

/* Returns the width of the widest part of a cell that may not be broken: all of it, or in a header a word. */
static size_t unbroken_width(const char *cell, bool is_header) {
    size_t widest = 0, width = 0; /* in half characters */
    for (const unsigned char *c = (const unsigned char *)cell; *c; c++) {
        if (*c == ' ' && is_header)
            width = 0;
        else if (strchr(" .,", *c))
            width += 1;
        else if (strchr("mwMW%", *c))
            width += 3;
        else if ((*c & 0xC0) != 0x80) /* the first byte of a character; from U+3000 on, most are wide */
            width += *c >= 0xE3 ? 4 : 2;
        widest = MAX(widest, width);
    }
    return (widest + 1) / 2;
}

void open_cell(FILE *out, const char *cell, bool is_header, const char *align) {
    fprintf(out, "<%s%s%s>", is_header ? "th" : "td", align ? text_of(" align=\"%s\"", align).s : "",
            unbroken_width(cell, is_header) > LONGEST_UNBROKEN ? " class=\"prose\"" : "");
}

void open_table(FILE *out, const grid *cells) {
    size_t total = 0;
    for (size_t column = 0; column < cells->columns; column++) {
        size_t widest = 0;
        for (size_t i = column; i < cells->count; i += cells->columns) {
            size_t width = unbroken_width(cells->cells[i], i == column);
            widest = MAX(widest, width > LONGEST_UNBROKEN ? PROSE_WIDTH : width);
        }
        total += widest + PADDING;
    }
    fprintf(out, "<div class=\"table%s%s\"><table style=\"--characters: %zu\">\n",
            cells->count <= FEW_ROWS * cells->columns ? " short" : "", total > WIDEST_UPRIGHT ? " wide" : "",
            total);
}

void html_table(html_document *d, const grid *g) {
    grid escaped = {.columns = g->columns};
    for (size_t i = 0; i < g->count; i++)
        *APPEND(escaped.cells, escaped.count) = escaped_html(g->cells[i]);
    open_table(d->out, &escaped);
    for (size_t i = 0; i < escaped.count; i++) {
        const size_t column = i % g->columns;
        const bool is_header = i < g->columns;
        fputs(column ? "" : is_header ? "<thead>\n<tr>" : "<tr>", d->out);
        open_cell(d->out, escaped.cells[i], is_header, column < g->text_columns ? NULL : "right");
        fprintf(d->out, "%s</%s>", escaped.cells[i], is_header ? "th" : "td");
        fputs(column + 1 < g->columns ? "" : is_header ? "</tr>\n</thead>\n" : "</tr>\n", d->out);
    }
    fputs(END_OF_TABLE, d->out);
    grid_free(&escaped);
}
