/* How a function of CUDA coursework is called. */
#pragma once

#include "runner/gpu_forms.h"
#include "workload/workload.h"

/* What one axis of a bare kernel's grid covers. From 0 up, it is that dimension of the workload. */
enum { ONE_BLOCK = -3, THE_LONGEST_ARRAY = -2, THE_LARGEST_DIMENSION = -1 };

typedef struct {
    gpu_form form;
    /* The rest is for a bare kernel. */
    const char *given; /* --launch, which then decides; or NULL */
    unsigned block[3]; /* a kernel with a `block` of its variant has that along x instead */
    struct grid_axis {
        int covers;
        unsigned threads_each; /* how many threads along that axis serve one index; 0 for the whole block */
        unsigned doublings;    /* a block serves 2 to this power times as many indices as that gives */
    } axes[3];
    size_t shared_bytes;
    uint32_t cleared; /* a bit for each argument that starts at 0, if it is an array that is only written */
    bool is_cooperative;
    bool is_a_guess; /* no launch that was tried gave the right answer */
} launch_plan;

/* `threads` is that block, or 0. The call's dimensions have been set. */
launch_shape shape_of_launch(const launch_plan *plan, int threads, const gpu_call *call);
/* "on device pointers", "in blocks of 256 threads", or "launched as '(n+15)/16, (m+15)/16; 16, 16'" */
text launch_text(const launch_plan *plan, int threads, const workload *w);
/* The names that --launch may use: `n` for a workload that has no dimensions. NULL past the last. */
const char *launch_variable(const workload *w, size_t number);
