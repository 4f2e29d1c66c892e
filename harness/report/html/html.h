/* The HTML back end of a page. It makes one file, which needs no other file, no network and no scripts. */
#pragma once

#include "base/error.h"
#include "report/grid.h"

typedef struct html_document html_document;

/* The document's pictures are found in this folder, and it is saved there. It must begin with a heading. */
html_document *html_open(const char *folder);
/* Returns a second document, which is shown folded at the end of the first and is freed with it. */
html_document *html_add_appendix(html_document *d);
bool html_save(const html_document *d, const char *name, error *e);
void html_free(html_document *d);

/* page.c calls these, for its functions of much the same names. */
void html_heading(html_document *d, int level, const char *plain);
void html_paragraph(html_document *d, const char *plain);
void html_item(html_document *d, const char *plain);
void html_end_list(html_document *d);
void html_code(html_document *d, const char *lines);
void html_link(html_document *d, const char *before, const char *label, const char *address);
void html_image(html_document *d, const char *description, const char *path);
void html_table(html_document *d, const grid *g);
void html_markdown(html_document *d, const char *markdown);
