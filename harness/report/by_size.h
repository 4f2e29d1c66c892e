/* A table with a row for each series and a column for each size. */
#pragma once

#include "report/page.h"
#include "report/study.h"

grid grid_by_size(const size_t sizes[], size_t count);
/* Adds a series' row, with `cell` for each size at which it was timed. */
void grid_add_series(grid *g, const series *line, const size_t sizes[], size_t count,
                     text (*cell)(const point *));

/* What stands in a table where there is no time: "skipped", "failed" or a dash. */
const char *instead_of_time(const series *line, size_t n);
