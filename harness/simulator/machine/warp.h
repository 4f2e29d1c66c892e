/* Runs the threads of one warp. */
#pragma once

#include "simulator/machine/state.h"

/* Runs it until each lane has exited, waits at a barrier, or rests; or until it yields. Returns whether any
 * rests. */
bool warp_run(warp *w);
