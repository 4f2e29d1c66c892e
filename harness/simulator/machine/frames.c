/* Makes frames, and keeps them for reuse: a launch may start millions of warps. */
#include "simulator/machine/frames.h"

#include "base/alloc.h"
#include "simulator/checks/unset.h"
#include "simulator/machine/compute.h"
#include <sys/param.h>

static const uint64_t FRAME_ALIGNMENT = 1024;

static frame *new_frame(function *fn) {
    prepare_function(running.module, fn);
    frame *f = allocate(1, sizeof *f);
    const size_t register_bytes = fn->register_bytes + LANES * sizeof(uint64_t);
    f->banks[0] = fn->constants;
    f->banks[1] = memset(allocate_aligned(LANES, register_bytes), UNSET_BYTE, register_bytes);
    f->doubts = allocate(fn->register_count + 1, sizeof *f->doubts);
    f->function = fn;
    f->locals = (region){.data = allocate(LANES, fn->frame_bytes + 1),
                         .bytes = fn->frame_bytes,
                         .end = fn->frame_bytes,
                         .lane_stride = fn->frame_bytes,
                         .kind = PRIVATE_MEMORY};
    return f;
}

/* Frames lie apart in the thread's addresses, so that an index which leaves one is seen. */
frame *frame_open(function *fn, frame *caller, const instruction *call, uint32_t lanes) {
    frame *f = fn->spare_frames ? fn->spare_frames : new_frame(fn);
    fn->spare_frames = f->caller;
    f->lanes = lanes;
    f->depth = caller ? caller->depth + 1 : 0;
    f->caller = caller;
    f->call = call;
    f->locals.start =
        roundup(caller ? caller->locals.start + caller->locals.bytes : LOCAL_WINDOW, FRAME_ALIGNMENT) +
        FRAME_ALIGNMENT;
    memset(f->locals.data, UNSET_BYTE, (size_t)LANES * fn->frame_bytes);
    memset(f->doubts + 1, 0xFF, fn->register_count * sizeof *f->doubts);
    return f;
}

void frame_leave(frame *f, uint32_t lanes) {
    if ((f->lanes &= ~lanes))
        return;
    f->caller = f->function->spare_frames;
    f->function->spare_frames = f;
}
