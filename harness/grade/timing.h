/* Times one student's kernels, in the same rounds as optimised C, into a results folder of their own. */
#pragma once

#include "grade/grading.h"

/* `chosen` and `checks` have an entry for each variant. Gives each grade that passed its times, or fails it
 * if it is wrong at one of the sizes. */
bool time_card(report_card *card, const grading *g, const bool chosen[], const check_result checks[],
               error *e);
