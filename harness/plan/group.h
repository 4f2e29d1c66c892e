/* The options of a run, and the cells and groups that it measures. */
#pragma once

#include "check/check.h"
#include "plan/selection.h"
#include "registry/memory.h"

/* --in-place no, and yes. */
enum { TWO_ARRAYS = 1, ONE_ARRAY = 2 };

typedef struct run_options {
    selection selection;
    call_options calls;
    size_t *sizes; /* none: the preset's own */
    size_t size_count;
    int *threads; /* none: one thread, and for tuned variants all cores too */
    size_t thread_count;
    unsigned memories;   /* a bit for each memory_mode of the GPU; 0 for the plan's own choice */
    bool transfers;      /* that choice: the tuned variant's end-to-end calls, */
    bool unified;        /* and those on unified memory too */
    unsigned placements; /* either or both of those; 0 for the plan's own choice */
    size_t runs;
    bool cpu_cold, gpu_cold;
    bool no_ceilings;
    bool is_rehearsal; /* each cell gets one judged call on the simulator: see measure/rehearsal.h */
    bool lenient;      /* also time kernels that failed the sweep, where their answer is right */
} run_options;

static inline bool names_sizes(const run_options *o) {
    return o->size_count || o->selection.shape.rank || o->selection.file.digest;
}

typedef struct {
    const variant *variant;
    int threads; /* 0 on the GPU */
    int block;
    bool cold;
    memory_mode memory;
    bool in_place;
    bool has_target;              /* a benchmark needs its time, and so waits longer for a slow call */
    size_t side;                  /* of its cache blocks, if not the kernel's own; otherwise 0 */
    const variant *rate_baseline; /* timed in the same rounds, on as many bytes; or NULL */
} cell;

/* One workload, case, type and size: measured in one worker, and stored whole or not at all. */
typedef struct group {
    size_t number; /* from 1 */
    problem problem;
    cell *cells;
    size_t cell_count;
    size_t most_turns; /* in a short round; 0 counts as 1 */
    bool is_companion; /* it is measured only for a case study's roofline */
} group;

/* The problem that a group's rate baselines are given, with as many bytes as p. The group must have one. */
problem rate_baseline_problem(const group *g, const problem *p);

/* "dot i32 2^20" */
text group_text(const group *g);
/* "avx2_tuned, 16 threads", or "cuda_cg, block 1024, pinned" */
text cell_text(const cell *c);
