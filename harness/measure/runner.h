/* What a batch needs from the processors that it runs on: runner_cpu.c, runner_gpu.c and runner_end_to_end.c.
 */
#pragma once

#include "measure/arrays.h"
#include "measure/ceiling.h"
#include "measure/outcome.h"
#include "measure/warm_up.h"
#include "platform/gpu_transfer.h"
#include "registry/gpu_kernel.h"
#include "registry/shield.h"

/* A few bytes of an output, on the host or the GPU, and what they are overwritten with: see watch.h. */
enum { MOST_SPOTS = 16 };
typedef struct {
    char *place;
    size_t bytes;
    unsigned char spoiled[8];
} spot;

typedef struct {
    host_arrays host;
    spot spots[MOST_SPOTS];
    size_t spot_count;
    memory_mode memory;
    pages eviction;                  /* CPU */
    shield *shields;                 /* CPU: one for each thread */
    ceiling_probe ceiling;           /* CPU */
    void *shared;                    /* CPU: for threads that cooperate, */
    size_t calls;                    /* and how many calls they have made on it */
    void *device_arrays[MAX_ARRAYS]; /* GPU */
    pages results;                   /* end-to-end calls: where the result slots come down to */
    size_t pinned;                   /* end-to-end calls: this many of the host's arrays are */
    bool results_are_pinned;
    gpu_transfer_probe transfer; /* end-to-end calls: for their ceiling */
} runner;

typedef struct {
    cell *cell;
    outcome *outcome;
    runner *runner;
    size_t index;      /* of its cell in the group, or of the cell whose rate baseline it is */
    text name;         /* for profilers */
    size_t calls;      /* in each timed turn */
    size_t warm_ups;   /* before the next one */
    size_t calls_made; /* at this size, timed or not */
    double fastest_seconds;
    double expected_seconds; /* see pace.h; 0 if it was not foreseen */
    double stalled_above;    /* seconds; see stalls.h */
    call_coverage coverage;
    bool is_rate_baseline; /* of the candidate before it */
    gpu_kernel *kernels;   /* GPU: one for each launch of a call */
    size_t kernel_count;
} candidate;

/* What comes before a timed call. */
typedef enum { AS_IT_IS, WARM_UP, EVICT } cache_step;

typedef struct {
    sample sample;
    uint64_t result;
    fault convention; /* if it was seen to break its calling convention */
} trial;

typedef struct {
    /* Takes the memory that it needs beside the host's arrays, or says why it cannot. */
    bool (*open)(runner *r, bool cold, text *why);
    void (*close)(runner *r);
    size_t (*cache_bytes)(void);
    trial (*time)(runner *r, candidate *e, cache_step step);
    void (*poison_outputs)(runner *r);
    /* The rest may be NULL. */
    /* The least seconds in which the problem's useful bytes can be moved just now; 0 if unknown. */
    double (*time_ceiling)(runner *r, cache_step step);
    bool (*admit)(runner *r, candidate *e, text *why);
    void (*inspect)(runner *r,
                    const candidate *e); /* abandons the worker if the last call spoiled the inputs */
    void (*dismiss)(candidate *e);
    void (*send_inputs)(runner *r);
    void (*fetch_outputs)(runner *r);
    bool repeats; /* whether short calls must be repeated to be timed */
} runner_operations;

extern const runner_operations cpu_runner, gpu_runner, end_to_end_runner;

/* What the two runners of the GPU share. */
bool gpu_admit(runner *r, candidate *e, size_t launches, text *why);
void gpu_dismiss(candidate *e);
void gpu_wait_or_abandon(void);
