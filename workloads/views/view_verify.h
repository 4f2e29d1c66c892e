/* Walks an output view in the order of its addresses, to verify its elements and all that lies between them.
 * It owes nothing to the planner, whose kernels it judges. */
#pragma once

#include "workload/workload.h"

/* `count` elements of dst from `dst` on, and where their inputs lie. */
typedef struct {
    size_t count;
    size_t src, src_step, dst, dst_step;
    const uint32_t *index; /* or NULL */
} view_row;

static inline size_t src_place(const view_row *row, size_t i) {
    return row->src + (row->index ? row->index[i] : i) * row->src_step;
}

/* Returns the row's first wrong element, and says what it holds and should hold; or else row->count. */
typedef size_t row_judge(const problem *p, size_t array, const view_row *row, text *what);

/* The spans of any split, together, cover the array. `index` is on the host. */
bool view_verify(const problem *p, size_t array, span s, const uint32_t *index, row_judge *judge, text *why);
