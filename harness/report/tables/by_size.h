/* A table with a row for each series and a column for each size. */
#pragma once

#include "findings/lab_rows.h"
#include "report/page.h"
#include "report/phrases.h"

grid grid_by_size(const section *in, const size_t sizes[], size_t count);
typedef text cell_writer(const section *in, const series *line, const point *p);
/* Adds a series' row, with `cell` for each size at which it was timed. */
void grid_add_series(grid *g, const section *in, const series *line, const size_t sizes[], size_t count,
                     cell_writer *cell);
/* Every series and size of a section, under its title. */
void write_by_size(const page *out, const section *in, cell_writer *cell);

/* What stands in a table where there is no time: "skipped", "failed" or a dash. */
const char *instead_of_time(const series *line, size_t n);

/* These are cell_writers. The first has the mean time, marked only if it was disturbed, and the second has it
 * with any mark. The third has the mean rate of arithmetic, in operations_unit. */
cell_writer plain_time, mean_time, rate_cell;
/* The speedup of a row over another, or what stands instead. */
text speedup_cell(const series *baseline, const series *line, size_t n);
