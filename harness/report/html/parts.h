/* What the files of the HTML back end share. A label, a description or a cell here is text that has already
 * been escaped, and has no tags. */
#pragma once

#include "report/html/html.h"
#include <stdio.h>

#define MARKDOWN_DIALECT (MD_DIALECT_GITHUB | MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS)

typedef struct {
    char *label;
    char *id;          /* the document's prefix, and then the anchor that GitHub gives the heading */
    size_t start, end; /* in the document's body, tags included */
    int level;
} heading;

struct html_document {
    const char *folder, *id_prefix;
    FILE *out; /* it writes the body */
    char *body;
    size_t length;
    heading *headings;
    size_t heading_count;
    html_document *appendix;
    bool in_list;
};

/* document.c. Escaped text is safe between tags and in a quoted attribute. The caller frees it. */
char *escaped_html(const char *plain);
/* Writes text, escaped, between two pieces of markup. */
void write_between(FILE *out, const char *before, const char *plain, const char *after);
/* A heading gets its anchor when it is added, which may be before it is written. */
heading *add_heading(html_document *d, int level, const char *label);
void open_heading(const html_document *d, heading *h);
void close_heading(const html_document *d, heading *h);
/* Returns the heading that a link's #fragment names, the first for "", or NULL. */
const heading *find_heading(const html_document *d, const char *fragment);

/* links.c. A link is kept only if it leads to a heading of this page or to the web, and this says if it was.
 */
bool open_link(const html_document *d, const char *address, const char *title);
void close_link(const html_document *d, bool is_kept, const char *address, const char *label);
void write_picture(const html_document *d, const char *address, const char *description, const char *title,
                   bool in_link);

/* formula.c: from what stood between the dollar signs. */
void write_formula(FILE *out, const char *tex, bool is_display);

/* table.c. These write the opening tags with what the style sheet needs. `align` may be NULL. */
void open_table(FILE *out, const grid *cells);
void open_cell(FILE *out, const char *cell, bool is_header, const char *align);
#define END_OF_TABLE "</table></div>\n"

/* table_rules.c: returns a copy, for the caller to free, in which md4c finds the tables that GitHub finds. */
char *with_tables_for_md4c(const char *markdown);
