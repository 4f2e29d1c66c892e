/* A problem's arrays in host memory. Each thread of the team works on its own share of them. */
#pragma once

#include "calling/runner.h"
#include "workload/workload.h"

typedef struct {
    problem problem;
    pages memory[MAX_ARRAYS];
    /* Of one number, by arrays_change: its new value, and its old. There is none if it has no bytes. */
    input_change change;
    uint64_t unchanged;
    bool is_shared;     /* runners can map them, and write only to the outputs */
    bool is_misaligned; /* each array starts a few elements into its memory, here and on the GPU: */
} host_arrays;

/* so many bytes. */
size_t arrays_offset(const host_arrays *host, size_t array);

/* With `extra` bytes to spare. `why` is set either way. */
bool arrays_fit(const problem *p, size_t extra, text *why);
/* Maps host->problem's arrays, if they fit. Call arrays_close either way. */
bool arrays_open(host_arrays *host, size_t extra, text *why);
void arrays_close(host_arrays *host);
/* Maps further memory of the same kind. */
bool arrays_map_beside(const host_arrays *host, pages *memory, size_t bytes, bool is_written);

/* Afterwards the inputs are read-only, so a kernel that writes to one cannot spoil it for the others. */
void arrays_fill(host_arrays *host, dataset data);
/* Changes one number, or if the workload cannot, all of them. With 0, undoes that. False if the inputs then
 * have no right answer. */
bool arrays_change(host_arrays *host, uint32_t choice);
void arrays_poison(host_arrays *host);
bool verify_in_shares(const problem *p, text *why);
/* The first and last ten elements of the first output. */
text arrays_excerpt(const host_arrays *host);
