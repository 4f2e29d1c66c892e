/* One timed run of one cell. */
#pragma once

#include "registry/memory.h"
#include <stddef.h>

typedef struct {
    double seconds; /* per call */
    size_t calls;
    size_t turns;        /* separately timed turns, of which it is the mean */
    size_t calls_before; /* all that the kernel had been given at this size, warm-ups included */
    bool throttled;
    bool preempted;             /* another program had one of its cores for a part of it */
    double phases[PHASE_COUNT]; /* of an end-to-end call; 0 for one that it does not have */
    double steps[MOST_STEPS];   /* a GPU kernel's own, as its outcome names them */
    /* In the same round and for as many bytes; 0 if they were not measured. */
    double ceiling_seconds, rate_baseline_seconds;
    double bare_seconds; /* that the kernel's own unit would take at its bare rate; 0 if it has none */
    size_t round;        /* from 1, in the order of measuring */
    bool is_retry;       /* of a stalled run of that round, made alone after the last */
    double stall;        /* what a stall added, as a share of the cell's usual time; 0 if there was none */
} sample;
