/* The registers and local memory of a call. */
#pragma once

#include "simulator/machine/state.h"

/* The caller is NULL for the kernel itself. The function is decoded if it has not been. */
frame *frame_open(function *fn, frame *caller, const instruction *call, uint32_t lanes);
/* It is kept for the next call once all its lanes have left. */
void frame_leave(frame *f, uint32_t lanes);

static inline char *slot_of(const frame *f, slot s, unsigned lane) {
    return f->locals.data + lane * f->locals.lane_stride + s.offset;
}
