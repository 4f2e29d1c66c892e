/* Finds a user's kernel that remembers its answer from one call to the next. */
#pragma once

#include "measure/turn.h"

/* Between rounds: changes the inputs and changes them back, with a call of each of the user's kernels after
 * both. Those calls are not timed, and are verified whole. */
void audit(batch *b);
