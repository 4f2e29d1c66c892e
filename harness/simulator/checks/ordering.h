/* What a warp knows to have happened, through fences and flags.
 *
 * A fence makes a fact: this warp's accesses so far, and its block's up to the last barrier, are done. A
 * store to a flag leaves the warp's facts there, and a load of the flag picks them up. Facts are never
 * copied: a `knowledge` is a node that points to two older ones, and 0 is none. */
#pragma once

#include "simulator/machine/state.h"

void forget_knowledge(void);
knowledge fact_at_fence(const warp *w, moment now);
knowledge joined(knowledge a, knowledge b);

/* A flag has what was released to every block, and what was released only to this one. */
void release_at(const warp *w, uint64_t address, bool is_shared);
void acquire_at(warp *w, uint64_t address, bool is_shared);

/* Whether the warp knows that what a thread of that block did at that time is done. */
bool is_known_to(warp *w, uint64_t block_number, unsigned thread, moment time);
