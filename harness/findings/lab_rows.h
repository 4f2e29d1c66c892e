/* The rows that the lab's tables have, and that its findings, its reasons and its first figure are about. */
#pragma once

#include "statistics/compare.h"

typedef struct {
    const section *section;
    const series **rows; /* for the caller to free; none if the section is not part of the lab */
    size_t row_count;
    const size_t *sizes;
    size_t size_count;
    /* The size that findings are about: the largest at which they were timed and none was disturbed, or
     * failing that the largest of all. It is 0 if none was timed. */
    size_t largest;
    size_t disturbed; /* a larger size that was passed over, or 0 */
} lab_table;

/* The main sizes are the lab's three if the section has them all, and otherwise all that it has. This returns
 * their number. */
size_t main_sizes(const section *in, const size_t **sizes);
bool is_main_size(const section *in, size_t n);

lab_table lab_table_of(const section *in);
/* The first figure sets the rows against the main baseline, or without one against the first row. This is
 * NULL unless two rows can be compared. */
const series *overview_baseline(const lab_table *t);
/* The user's own scalar assembly, if it is undisturbed at the findings' size; or NULL. */
const series *own_scalar(const lab_table *t);
/* A row is explained by comparing it with the undisturbed one before it; the user's SIMD with their scalar
 * assembly; and their other rows on one thread with optimised C. This is NULL if the row was disturbed, or
 * there is no such other. */
const series *compared_with(const lab_table *t, const series *line);
/* The largest size at which a row of this class fits in cache; 0 if there is none. */
size_t largest_in_cache(const lab_table *t, row_class kind);

#define EACH_ROW(row, t) for (const series *const *row = (t)->rows; row < (t)->rows + (t)->row_count; row++)
