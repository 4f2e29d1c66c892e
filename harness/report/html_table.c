/* Paper cannot scroll, and a style sheet cannot measure. So each table says how many characters wide it must
 * be, and kit/report.css prints it in type that is small enough. */
#include "report/html_parts.h"

#include "base/alloc.h"
#include <stdlib.h>
#include <sys/param.h>

/* In characters. A cell of up to LONGEST_UNBROKEN is a number or a name, and stays on one line. A longer one
 * is prose, and may be as narrow as the style sheet's .prose. */
enum { LONGEST_UNBROKEN = 28, PROSE_WIDTH = 22, PADDING = 2 };
/* A table with no more rows is kept on one page. */
enum { FEW_ROWS = 16 };
/* A wider table would need type under 6 points on an upright page, so it gets a page on its side. */
enum { WIDEST_UPRIGHT = 135 };

/* The widest part of a cell that may not be broken: all of it, or in a header a word. */
static size_t unbroken_width(const char *tag) {
    char *plain = without_tags(tag, strstr(tag, "</t"));
    size_t widest = 0, width = 0; /* in half characters */
    for (const unsigned char *c = (unsigned char *)plain; *c; c++) {
        if (*c == ' ' && is_tag(tag, "th"))
            width = 0;
        else if (strchr(" .,", *c))
            width += 1;
        else if (strchr("mwMW%", *c))
            width += 3;
        else if ((*c & 0xC0) != 0x80) /* the first byte of a character; from U+3000 on, most are wide */
            width += *c >= 0xE3 ? 4 : 2;
        widest = MAX(widest, width);
    }
    free(plain);
    return (widest + 1) / 2;
}

void open_html_cell(FILE *out, const char *tag) {
    fprintf(out, "%.*s%s>", (int)piece_length(tag) - 1, tag,
            unbroken_width(tag) > LONGEST_UNBROKEN ? " class=\"prose\"" : "");
}

void open_html_table(FILE *out, const char *tag) {
    size_t *widths = NULL, columns = 0, column = 0, rows = 0, total = 0;
    for (const char *at = tag; *at && !is_tag(at, "/table"); at += piece_length(at)) {
        if (is_tag(at, "tr")) {
            rows++;
            column = 0;
        } else if (is_tag(at, "th") || is_tag(at, "td")) {
            size_t width = unbroken_width(at);
            size_t *widest = column < columns ? &widths[column] : APPEND(widths, columns);
            width = width > LONGEST_UNBROKEN ? PROSE_WIDTH : width;
            *widest = MAX(*widest, width);
            column++;
        }
    }
    for (size_t i = 0; i < columns; i++)
        total += widths[i] + PADDING;
    fprintf(out, "<div class=\"table%s%s\"><table style=\"--characters: %zu\">",
            rows <= FEW_ROWS ? " short" : "", total > WIDEST_UPRIGHT ? " wide" : "", total);
    free(widths);
}
