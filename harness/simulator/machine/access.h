/* Loads, stores and atomic operations. */
#pragma once

#include "simulator/machine/state.h"

void access_memory(warp *w, path *p, const instruction *i, uint32_t lanes);
/* The bytes at an address of any space, for a function of the device's library. They are checked only for
 * their bounds, on behalf of the call instruction. */
const char *lane_bytes(warp *w, frame *f, const instruction *call, unsigned lane, uint64_t address,
                       unsigned bytes);
void free_shared_memory(block *b);
