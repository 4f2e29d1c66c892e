/* How control can flow through a function. */
#pragma once

#include "simulator/ptx/program.h"

/* Numbers the instructions so that, loops apart, each comes after all that lead to it. When a warp's threads
 * have gone different ways, those at the lowest rank run first, and so they meet again as soon as they can.
 */
void rank_instructions(function *f);
bool can_reach(const function *f, const instruction *from, const instruction *to);
