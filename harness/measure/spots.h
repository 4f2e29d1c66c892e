/* Holds a user's kernel to the whole work in every timed call. A timed call has the inputs of the call before
 * it, and finds the right answer already in its outputs, so a kernel could skip work and still be right. */
#pragma once

#include "measure/workspace.h"

/* Before a turn: picks a few places in the outputs, and what to overwrite them with. */
void choose_spots(workspace *w);
/* Does that on the GPU, before each call. On the CPU, the runner does. */
void spoil_spots(const workspace *w);
/* After the turn: whether the kernel left any as it was. That may be right, as in its scratch. */
bool left_a_spot(workspace *w);

/* Random bits that are not all 0, and that do not follow from the seed. */
uint32_t unforeseeable(void);
