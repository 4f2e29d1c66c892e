/* The CSV files that a report derives, which are the only ones that gnuplot reads. No field is ever quoted.
 */
#pragma once

#include "statistics/result_set.h"

typedef struct {
    const char *name, *header;
    void (*write_rows)(FILE *out, const section *in);
    bool (*is_wanted_for)(const section *in); /* NULL for all; a file that no section wants is not written */
} derived_file;

/* `files` ends with NULL. If any of them would replace a file of the user's, none is written. */
bool write_derived(const derived_file *const files[], const result_set *s, const char *folder, error *e);

/* These write the parts of a row. It begins with KEY_COLUMNS. Each number follows a comma, and NaN is empty.
 */
void write_keys(FILE *out, const section *in, const series *line, const point *p);
void write_numbers(FILE *out, const double numbers[], size_t count);
/* These columns say where a cell goes in a figure, and whether it is disturbed. */
#define PLACE_COLUMNS "section,series,column,disturbed"
void end_with_place(FILE *out, const section *in, const series *line, const point *p, bool disturbed);
#define RATE_COLUMNS "n,gop_per_s,slowest,fastest,unit,disturbed"
void end_with_rates(FILE *out, const section *in, const point *p);
/* Puts look-alikes in place of the characters that would need quotes in CSV, and an apostrophe before a first
 * character that would start a formula or a comment. */
text plain(const char *field);

/* data.c has the numbers, and layout.c has how to draw them. */
extern const derived_file summary_file, speedup_file, overview_file, series_file, marks_file;
/* These are all that the figures of a run read, but for the overview. */
extern const derived_file *const figure_files[];
/* Whether speedup.csv has speedups over this row. */
bool is_a_baseline(const section *in, const series *line);
