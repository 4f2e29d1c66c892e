/* How the same cell differs from one run to another. */
#pragma once

#include "statistics/result_set.h"

/* These find in one run the like of another run's section, or of its row. They return NULL if it has none. */
const section *same_section(const result_set *s, const section *like);
const series *same_row(const result_set *s, const section *like, const series *line);

typedef enum { FASTER, SLOWER, SAME, DISTURBED, NOW_FAILS, UNMATCHED, CHANGE_COUNT } change;
/* Sets *r to p's speedup over the earlier row's cell of its size. With too few runs for an interval, any
 * difference counts. Either of the two may be NULL. */
change change_of(const series *earlier, const point *p, ratio *r);

/* A figure that should repeat from run to run. It is NaN for a cell that has no such figure. */
typedef double cell_figure(const section *in, const series *line, const point *p);
/* gpu_median is a GPU kernel's median on a large array. cpu_ratio is a tuned CPU kernel's paired speedup over
 * its best peer, or else over C. */
cell_figure gpu_median, cpu_ratio;
/* Finds the lowest and the highest figure of a cell. Returns false unless every run has it, undisturbed. */
bool find_range(cell_figure *figure_of, const result_set runs[], size_t count, const section *like,
                const series *row, size_t n, double range[2]);
