/* Finds the likely cause of a failure by experiment: the same kernel, with one thing changed. */
#pragma once

#include "check/sweep.h"

/* Improves the causes in a finished sweep. If one mistake in how the kernel was declared explains all of its
 * faults, returns that: `what` is then a hint such as "it passes as win64". */
fault diagnose(sweep *s, const call_options *options);
