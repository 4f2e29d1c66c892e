/* The numbers in a table. Each failure names the file, the line, the column and what was expected. */
#pragma once

#include "base/table.h"

typedef struct {
    const table *table;
    size_t row, column;
} field_place;

static inline field_place field_named(const table *t, size_t row, const char *column) {
    return (field_place){t, row, table_column(t, column)};
}

bool refuse_field(field_place at, const char *expected, error *e);

bool read_real(field_place at, double *value, error *e);
bool read_whole(field_place at, size_t *value, error *e);
/* Above 0. A time without a unit is in units of `bare` seconds, or with 0 is refused. */
bool read_seconds(field_place at, double bare, double *seconds, error *e);
