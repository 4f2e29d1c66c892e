/* An experiment on assembly that mixes up floats and doubles: its instructions are changed to the other
 * precision.
 */
#pragma once

#include "check/sweep.h"

/* If that makes the call right, sets its cause. */
bool blame_precision(const variant *v, const call_options *options, finding *f);
