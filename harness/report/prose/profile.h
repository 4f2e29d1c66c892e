/* Puts a kernel's profile into plain sentences, for `explain` and for the report alike. */
#pragma once

#include "report/page.h"
#include "results/profile.h"

/* "in L1", or "in memory" */
extern const char *const level_places[LEVEL_COUNT];
/* Three digits, or "-" if the figure is unknown. */
text figure_text(double figure);
/* "scalar", or "256 bits" */
text width_text(const profile *p);

/* Writes all that is known of a kernel under a heading: its figures, its listing and what bounds it. */
void write_profile(const page *out, const profile *p, const char *title);

/* gpu_lines.c: what the simulator counted, for a profile that has lines of source. */
void write_gpu_lines(const page *out, const profile *p);
/* A mean of small counts: "4" or "4.5", or "-" if it is unknown. */
text count_text(double mean);

/* differences.c: says what the difference between two CPU kernels comes from, in L1 and then on their largest
 * arrays. `known_gain` is p's speedup if the reader has been told it, or NaN. The caller frees the result. */
char *difference_between(const profile *p, const profile *other, double known_gain);
