/* Where a typed table has its variants and its sizes. What is not certain is refused, with its line. */
#pragma once

#include "base/fields.h"

/* A strip is a row or a column. */
typedef struct {
    size_t index;
    size_t line;      /* of its title */
    const char *name; /* of a variant; the table owns it */
    size_t n;         /* of a size */
    double unit;      /* the seconds in the unit of its title; 0 if it has none */
} typed_strip;

typedef struct {
    bool sizes_down; /* each size is a row, and each variant a column; or else the other way round */
    double unit;     /* of the whole table, from its corner */
    typed_strip *variants, *sizes;
    size_t variant_count, size_count;
} typed_layout;

/* Rates how likely a line is to be the header, for table_find_typed. */
size_t rate_typed_header(const table *line, const void *context);

/* `given_size` is that of --sizes, or 0. This cuts the units off the table's names. The caller frees both
 * lists, either way. */
bool find_typed_layout(typed_layout *l, table *t, size_t given_size, error *e);

/* A cell that is empty, "-" or "n/a" was not measured. */
bool is_blank(const char *cell);
