/* How near each row comes to its roof at the largest size. */
#pragma once

#include "statistics/compare.h"
#include "statistics/roofs.h"

typedef struct {
    const point *point; /* NULL if the row has no time at that size, or no known roof */
    roofs roofs;
} roofed;

roofed under_roof(const section *in, const series *line, size_t n);
/* The roofline can draw a row only if its intensity and its memory's rate are known. */
bool is_on_the_roofline(const roofed *r);
/* Whether any row has a roof, and whether any can be drawn. */
bool has_roofs(const section *in);
bool has_roofline(const section *in);
/* Whether every workload is known to need its memory more than its arithmetic. */
bool are_memory_bound(const result_set *s);
/* The fastest row of a class, or if that has no roof the fastest that has one. It may be NULL. */
const series *best_under_roof(const section *in, size_t n, row_class kind);
