/* A table of mean times that someone typed: a row for each variant and a column for each size, or the other
 * way round. */
#pragma once

#include "report/figures/figures.h"

enum { MOST_TYPED_ROWS = 50, MOST_TYPED_COLUMNS = 101 }; /* the first column has the names */

/* Makes a set of one section, whose series are the variants in order. `size` is for a table that names none;
 * otherwise 0. Call result_set_free either way. */
bool typed_load(result_set *s, const char *path, size_t size, error *e);

/* Writes its derived files, figures and report.md under root. `more`, which may be NULL, adds to the page
 * after the tables. */
bool typed_write(const result_set *s, const char *root,
                 void (*more)(const page *, const result_set *, const void *), const void *context, error *e);
