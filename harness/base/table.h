/* CSV files, through libcsv. Readers find columns by name. */
#pragma once

#include "base/error.h"
#include <stdio.h>

typedef struct {
    char *path;
    size_t columns, rows; /* rows does not count the header */
    char **fields;        /* the header, and then each row */
    size_t *lines;        /* the line of the file on which each row ends */
} table;

/* Fails, naming the file and line, unless every column in `required` (a comma list) is there and every row
 * is as long as the header. Call table_free either way. */
bool table_read(table *t, const char *folder, const char *name, const char *required, error *e);
void table_free(table *t);

/* "" if the table has no such column. */
const char *table_get(const table *t, size_t row, const char *column);

/* Writes one field and a comma, or for the last field a newline. Text that a spreadsheet would run as a
 * formula gets a leading apostrophe, which table_read takes off again. */
void csv_field(FILE *out, const char *field);
void csv_last_field(FILE *out, const char *field);
