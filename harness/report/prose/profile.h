/* Puts a kernel's profile into plain sentences, for `explain` and for the report alike. */
#pragma once

#include "report/page.h"
#include "results/cause.h"

/* profile_terms.c has the first three. "in L1", or "in memory" */
extern const char *const level_places[LEVEL_COUNT];
/* Three digits, or "-" if the figure is unknown. */
text figure_text(double figure);
/* "scalar", or "256 bits" */
text width_text(const profile *p);

/* Writes all that is known of a kernel under a heading: its figures, its listing and what bounds it. */
void write_profile(const page *out, const profile *p, const char *title);

/* reasons.c: what bounds a CPU kernel that has cycles, and all that was observed in it. */
void write_reasons(const page *out, const profile *p);

/* observations.c. The step is as in "sqrtss at hw.asm:12"; the next two are whole sentences. */
text observed_step(const observation *o);
text observed_cause(const profile *p, const observation *o);
const char *observed_advice(const profile *p, const observation *o);
/* The patterns, and the hazards that are not among the causes already named. */
void write_observations(const page *out, const profile *p, const cause named[], size_t named_count);

/* gpu_lines.c: what the simulator counted, for a profile that has lines of source. */
void write_gpu_lines(const page *out, const profile *p);
/* A mean of small counts: "4" or "4.5", or "-" if it is unknown. */
text count_text(double mean);

/* differences.c: says what the difference between two CPU kernels comes from, in L1 and then on their largest
 * arrays. `known_gain` is p's speedup if the reader has been told it, or NaN. The caller frees the result. */
char *difference_between(const profile *p, const profile *other, double known_gain);
