/* One submission's grades as Gradescope's results.json:
 * https://gradescope-autograders.readthedocs.io/en/latest/specs/ */
#pragma once

#include "grade/card.h"

bool write_gradescope(const char *path, const stored_card *card, const grading *g, error *e);
/* A file with no score, and a message for the student. False if the path holds something that is no earlier
 * result, which is then left alone. */
bool write_gradescope_message(const char *path, const char *message, error *e);
