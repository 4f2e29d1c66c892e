/* What can be said of a failure that no experiment has explained: what the sweep's other calls have shown, or
 * a guess that is marked as one. */
#pragma once

#include "check/sweep.h"

text usual_cause(const sweep *s, aspect a);
/* Whether the answer was already wrong at a shorter length, with a tail or without one. */
bool is_longer_repeat(const sweep *s, aspect a);
