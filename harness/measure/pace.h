/* Keeps a slow kernel from the sizes at which its calls would take too long. */
#pragma once

#include "measure/turn.h"

/* Where the reference is slow, this calls each candidate on ever larger parts of the problem, until its time
 * for the whole can be foreseen. It skips those that would take too long, and sets the expected_seconds of
 * the others. False if none is left. */
bool skip_the_slow(batch *b);
/* After a candidate's first call, which may have been far slower than was foreseen. */
void skip_if_slow(const batch *b, candidate *who);
