/* One call of a kernel in one scenario, and what was seen of it. */
#pragma once

#include "calling/gpu_kernel.h"
#include "check/arena.h"
#include "platform/worker.h"

/* A fault is there if its `what` is not empty. */
typedef struct {
    fault answer, bounds, convention, race;
    bool died;                   /* or the simulator ended it */
    bool is_the_emulators_fault; /* that it did */
    bool wrote_nothing;          /* of a wrong answer */
    uint32_t digest;             /* of the answer, if the options compare answers */
    double seconds;
    text warning;
    text lack; /* if the CPU or the simulator lacks what the kernel needs, says so */
    /* The rest is from the simulator. */
    bool was_seen, met_wrong_side; /* it found one of those faults; and see the sweep */
    bool is_broken_off; /* for its budget, and so it shows nothing but the faults that came before */
    double steps;
    launch_shape last_launch;
} attempt_record;

/* What the parent must know of a call to make sense of a worker that died in it. */
typedef struct {
    scenario scenario;
    problem problem;
    /* The rest are the runner's addresses. */
    void *arrays[MAX_ARRAYS];
    pages memory[MAX_ARRAYS], stack;
    bool met_bad_gpu_address;
} scene;

typedef struct {
    const variant *variant;
    const call_options *options;
    scene *scene;
    arena arena;
    register_set zeroed; /* see shield_setting */
    open_kernel kernel;
    gpu_kernel launch;
    double expected_seconds; /* of the next call; 0 if it is not foreseen */
    bool has_traced;
    bool runs_in_step;  /* see simulator_setting, for both */
    double step_budget; /* of the next call; 0 or infinite for none */
    size_t watched;     /* the size of the last call whose streams were watched */
    scenario bound;     /* what `launch` is set up for */
} tester;

/* Only a worker may use these three. Set the first three fields and `zeroed`, and call tester_close either
 * way. The scenarios all have one length of vector. `note` is as for kernel_open. */
bool tester_open(tester *t, const scenario all[], size_t count, text *note);
void tester_close(tester *t);
/* If the options are aloud, it first prints the arguments. Unless it `is_judged`, any answer will do. */
void attempt(tester *t, const scenario *s, bool is_judged, attempt_record *seen);

/* autopsy.c: the same, in the parent, for a call that never came back. */
void autopsy(const variant *v, const scene *at, const worker_end *end, attempt_record *seen);
/* Whether the instruction that crashed explains the crash by itself. */
bool has_misplaced_instruction(const variant *v, const crash *c, fault *f);
