/* The instructions that lanes of a warp carry out together: shuffles, votes, matches and __syncwarp. Each
 * names its lanes in a mask, and waits for all of them that have not exited. */
#pragma once

#include "simulator/machine/state.h"

/* The path is at one of them. If its lanes are all there, on this path or waiting on others, it is carried
 * out and those paths move on. False if it must wait. */
bool try_collective(warp *w, path *p);
/* The path waits for lanes that will never come. */
_Noreturn void report_absent_lanes(const warp *w, const path *p);
