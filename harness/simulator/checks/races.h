/* Finds races: two accesses to the same bytes, by different threads, of which one writes, with nothing to
 * order them. Whether the order in which they happened to run gave the right answer plays no part. */
#pragma once

#include "simulator/machine/state.h"

/* The machine tells of everything that orders accesses. */
void note_launch(void);
void note_block_start(block *b);
void note_block_turn(block *b); /* it is about to run, for the first time or again */
void order_block(block *b);
void order_lanes(warp *w, uint32_t lanes);
void note_fence(warp *w, const instruction *i);

/* Call this before the access is made. */
void check_for_races(const warp_access *a, const frame *f);
