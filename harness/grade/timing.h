/* Times one student's kernels, in the same rounds as optimised C, into a results folder of their own. */
#pragma once

#include "grade/card.h"

/* Whether the row's kernel may earn points or a rank by its speed. */
bool has_use_for_a_time(const stored_card *card, size_t row, const grading *g);
/* Far longer than the timing takes for kernels as slow as the reference's debug build. */
double seconds_to_time(const stored_card *card, const grading *g);
/* With the student's files loaded, gives each such row its times, or fails it if it is wrong at one of the
 * sizes. */
bool time_card(stored_card *card, const grading *g, error *e);
