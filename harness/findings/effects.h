/* What a run shows beside speed: the effects of the block size and of the order of adding, how its cells
 * ended, and where a call's time goes. */
#pragma once

#include "statistics/result_set.h"

/* Both are NULL if no row takes part, and they are the same if only one does. */
typedef struct {
    const series *best, *worst;
} extremes;

/* Whether two rows differ at most in their block size. */
bool differ_in_block_alone(const series *a, const series *b);
/* Of the undisturbed rows at n that differ from this one only in their block size, the fastest and slowest.
 */
extremes block_extremes(const section *in, const series *line, size_t n);

bool has_rounding_errors(const section *in);
/* The rows with the least and the greatest rounding error at n. */
extremes rounding_extremes(const section *in, size_t n);

/* These are counted from the rows, which may have been edited since the run. */
typedef struct {
    size_t timed, failed, skipped, lenient, disturbed, periodic; /* cells */
    size_t fewest_runs, most_runs, set_aside;                    /* runs of the timed cells */
} census;
/* Counts the cells of one folder, or with NULL of all. */
census census_of(const result_set *s, const source *from);

/* A row's steps are those of its last timed cell that has any. This returns that cell, or NULL. */
const point *point_with_steps(const series *line);
/* The first row that has steps, or NULL. */
const series *series_with_steps(const section *in);
/* It is 0 if the cell has no time for that step. */
double mean_of_step(const point *p, const char *name);
