/* What a heat needs from the processors that it runs on: rig_cpu.c and rig_gpu.c. */
#pragma once

#include "measure/arrays.h"
#include "measure/group.h"
#include "registry/shield.h"

typedef struct {
    host_arrays host;
    pages eviction;                  /* CPU */
    shield *shields;                 /* CPU: one for each thread */
    void *device_arrays[MAX_ARRAYS]; /* GPU */
} rig;

typedef struct {
    const cell *cell;
    outcome *outcome;
    size_t calls;      /* in each timed batch */
    bool is_new;       /* this is its first call at this size */
    gpu_kernel kernel; /* GPU */
} entrant;

/* What comes before a timed call. */
typedef enum { AS_IT_IS, WARM_UP, EVICT } cache_step;

typedef struct {
    sample sample;
    double result;
    fault convention; /* if it was seen to break its calling convention */
} trial;

typedef struct {
    /* Takes the memory that it needs beside the host's arrays, or says why it cannot. */
    bool (*open)(rig *r, bool cold, text *why);
    void (*close)(rig *r);
    size_t (*cache_bytes)(void);
    trial (*time)(rig *r, entrant *e, cache_step step);
    void (*poison_outputs)(rig *r);
    /* The rest may be NULL. */
    bool (*admit)(rig *r, entrant *e, text *why);
    void (*inspect)(rig *r, const entrant *e); /* abandons the worker if the last call spoiled the inputs */
    void (*dismiss)(entrant *e);
    void (*send_inputs)(rig *r);
    void (*fetch_outputs)(rig *r);
    bool batches; /* whether short calls need batching to be timed */
} rig_operations;

extern const rig_operations cpu_rig, gpu_rig;
