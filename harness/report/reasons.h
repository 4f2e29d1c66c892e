/* A kernel's profile in plain sentences, for `explain` and for the report alike. */
#pragma once

#include "report/page.h"
#include "results/profile.h"

/* "in L1", or "in memory" */
extern const char *const level_places[LEVEL_COUNT];
/* Three digits, or "-" if it is unknown. */
text figure_text(double figure);
/* "scalar", or "256 bits" */
text width_text(const profile *p);
bool is_of_cpu(const profile *p);

/* reasons.c. Each is "" if there is nothing to say. */
typedef struct {
    text cause;     /* with its evidence */
    text next_step; /* the usual one */
} reason;
reason reason_at(const profile *p, data_level at);
/* Of a GPU function. */
text gpu_advice(const profile *p);

/* differences.c: what the difference between two CPU kernels comes from, in L1 and then on their largest
 * arrays. `known_gain` is p's speedup if the reader has been told it, or NaN. For the caller to free. */
char *difference_between(const profile *p, const profile *other, double known_gain);

/* profile_page.c */
void write_hot_loop(const page *out, const profile *p);
/* All that is known of it, under a heading. */
void write_profile(const page *out, const profile *p, const char *title);
