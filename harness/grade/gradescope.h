/* One submission's grades as Gradescope's results.json:
 * https://gradescope-autograders.readthedocs.io/en/latest/specs/ */
#pragma once

#include "grade/grading.h"

bool write_gradescope(const report_card *card, const grading *g, error *e);
/* False if the path holds something that is no JSON object, and so no earlier result. */
bool may_write_gradescope(const char *path, error *e);
