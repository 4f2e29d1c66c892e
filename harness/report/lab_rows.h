/* The rows that the lab's tables have, and that its findings, its reasons and its first figure are about. */
#pragma once

#include "statistics/result_set.h"

typedef struct {
    const section *section;
    const series **rows; /* for the caller to free; none if the section is not part of the lab */
    size_t row_count;
    const size_t *sizes;
    size_t size_count;
    size_t largest; /* at which any of them was timed, or 0 */
} lab_table;

lab_table lab_table_of(const result_set *s, const section *in);

#define EACH_ROW(row, t) for (const series *const *row = (t)->rows; row < (t)->rows + (t)->row_count; row++)
