/* analysis.md: the user's own Markdown, which a report includes. Nothing ever writes that file. */
#pragma once

#include "base/error.h"
#include "report/page.h"

typedef struct {
    text title;  /* from its front matter; or "" */
    text byline; /* the other values there, such as the author and the course, with separators */
    char *body;  /* NULL if there is no such file; for the caller to free */
} analysis;

bool analysis_read(analysis *a, const char *root, error *e);

/* The page's first heading, with the byline under it. */
void write_title(const page *out, const analysis *a, const char *usual);
void write_analysis(const page *out, const analysis *a);
