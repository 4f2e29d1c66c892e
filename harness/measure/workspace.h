/* A batch's arrays, its candidates, and what differs between the memory modes: mode_host.c, mode_device.c and
 * mode_end_to_end.c each fill in a timing_mode. */
#pragma once

#include "calling/gpu_kernel.h"
#include "measure/arrays.h"
#include "measure/ceiling.h"
#include "measure/outcome.h"
#include "measure/warm_up.h"

typedef struct {
    host_arrays host;
    size_t spot_count;
    spot spots[MOST_SPOTS]; /* see spots.h; their places are in `host`, or on the GPU */
    size_t spot_arrays[MOST_SPOTS];
    memory_mode memory;
    pages eviction;                  /* CPU */
    ceiling_probe ceiling;           /* CPU */
    runner *device;                  /* GPU: the one that has its memory, */
    void *device_arrays[MAX_ARRAYS]; /* where that is, */
    size_t l2_bytes;
    /* End-to-end calls: the arrays on the runner's host, which a loaded kernel's has copies of; where the
     * result slots come down to; and how many of these, results first, are pinned. */
    pages staged[MAX_ARRAYS], results;
    size_t pinned;
} workspace;

typedef struct {
    cell *cell;
    outcome *outcome;
    workspace *workspace;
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
    open_kernel kernel;
    double witnessed_seconds; /* see witness.h */
    gpu_kernel *launches;     /* GPU: one for each launch of a call */
    size_t launch_count;
} candidate;

/* What comes before a timed call. */
typedef enum { AS_IT_IS, WARM_UP, EVICT } cache_step;

typedef struct {
    sample sample;
    uint64_t result;
    fault convention; /* if it was seen to break its calling convention, or to report a time that cannot be */
} turn;

typedef struct {
    double by_the_judge, by_the_runner; /* seconds */
} witnessed_call;

typedef struct {
    /* Takes the memory that it needs beside the host's arrays, or says why it cannot. */
    bool (*open)(workspace *w, bool cold, text *why);
    void (*close)(workspace *w);
    size_t (*cache_bytes)(const workspace *w);
    turn (*time)(workspace *w, candidate *who, cache_step step);
    void (*poison_outputs)(workspace *w);
    /* The rest may be NULL. */
    /* The least seconds in which the problem's useful bytes can be moved just now; 0 if unknown. */
    double (*time_ceiling)(workspace *w, cache_step step);
    bool (*admit)(workspace *w, candidate *who, text *why);
    void (*inspect)(workspace *w,
                    const candidate *who); /* abandons the worker if the last call spoiled the inputs */
    void (*dismiss)(candidate *who);
    void (*send_inputs)(workspace *w);
    void (*fetch_outputs)(workspace *w);
    /* For a loaded kernel: has so many calls made in a row. On one thread `alone`, it times what one of the
     * team's would do. */
    witnessed_call (*witness)(workspace *w, candidate *who, size_t calls, bool alone);
    bool repeats; /* whether short calls must be repeated to be timed */
} timing_mode;

extern const timing_mode host_mode, device_mode, end_to_end_mode;

/* What the two modes of the GPU share. */
bool gpu_admit(workspace *w, candidate *who, size_t launches, text *why);
void gpu_dismiss(candidate *who);
