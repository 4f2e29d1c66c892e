/* The parts of report.html. md4c renders the Markdown, and escapes all of the user's text, raw HTML too. So
 * in what it renders each '<' begins one of its own tags, and the parts can work tag by tag. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include <stdio.h>

/* Formulas are parsed so that their backslashes, stars and underscores are shown as they were typed. */
#define HTML_DIALECT (MD_DIALECT_GITHUB | MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS)

typedef struct {
    const char *start, *end; /* in the document's HTML, tags included */
    int level;
    char *label; /* escaped text, without tags */
    char *id;    /* the document's prefix, and then the anchor that GitHub gives the heading */
} html_heading;

typedef struct {
    const char *name, *id_prefix;
    char *html; /* NULL if there is no such file */
    html_heading *headings;
    size_t heading_count;
} html_document;

typedef struct {
    FILE *out;
    const char *root;
    html_document report, appendix;
} html_page;

/* The length of the tag, or of the text up to the next tag, that begins here. */
static inline size_t piece_length(const char *at) {
    size_t length = strcspn(at, *at == '<' ? ">" : "<");
    return length + (at[length] == '>');
}

static inline bool is_tag(const char *at, const char *name) {
    size_t length = strlen(name);
    return *at == '<' && strncmp(at + 1, name, length) == 0 && strchr(" >", at[1 + length]);
}

/* html_document.c */
/* Renders the file that has d->name. One that is missing is no error, and leaves d->html NULL. */
bool document_read(html_document *d, const char *root, error *e);
bool document_render(html_document *d, const char *root, const char *markdown, error *e);
void document_free(html_document *d);
/* The heading that a link's #fragment names, the first for "", or NULL. */
const html_heading *document_find(const html_document *d, const char *fragment);
/* The HTML from start to end without its tags, for the caller to free. */
char *without_tags(const char *start, const char *end);

/* html_body.c */
/* Writes the document's HTML from start to end, with anchors, pictures, and only the links that work. */
void write_html_body(const html_page *p, const html_document *d, const char *start, const char *end);

/* html_table.c */
/* These take one of md4c's opening tags, and write it with what the style sheet needs to lay it out. */
void open_html_table(FILE *out, const char *tag);
void open_html_cell(FILE *out, const char *tag);

/* html_table_rules.c */
/* A copy, for the caller to free, in which md4c finds the tables that GitHub finds. */
char *with_tables_for_md4c(const char *markdown);

/* html_picture.c */
/* The file as a data: URI, for the caller to free. NULL unless its contents are those of a picture. */
char *picture_uri(const char *root, const char *path);
