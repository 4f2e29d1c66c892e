/* The report as one web page, which needs no other file, no network and no scripts. */
#pragma once

#include "base/error.h"

/* Writes report.html in root, from its report.md and its appendix.md. */
bool write_html(const char *root, bool has_appendix, error *e);
/* The same for Markdown that is in no file, and begins with a heading. */
bool write_html_page(const char *folder, const char *name, const char *markdown, error *e);
