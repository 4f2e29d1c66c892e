/* Room to place a small problem's arrays at any offset, each between two guard zones of known bytes. */
#pragma once

#include "platform/pages.h"
#include "workloads/workload.h"

typedef enum {
    AT_START, /* just after a page that faults, and so aligned to everything */
    AT_END,   /* just before a page that faults */
    SCATTERED /* each array at its own offset from a cache line */
} placement;

typedef struct {
    pages host;
    char *device; /* a mirror of host, if the arena is for a GPU kernel */
    char *before; /* an input as it was before the call */
    size_t offset;
    size_t window_start, window_end; /* the array with its guard zones */
} arena_slot;

typedef struct {
    arena_slot slots[MAX_ARRAYS];
    void *device_arrays[MAX_ARRAYS];
} arena;

/* Room for problems up to the size of this one. Call arena_close either way. */
bool arena_open(arena *a, const problem *largest, bool on_gpu);
void arena_close(arena *a);

/* Sets p's arrays and reference: inputs filled, outputs poisoned, and all mirrored to the card. */
void arena_set_up(arena *a, problem *p, placement where);
/* Fetches the arrays from the card, and checks that only outputs changed. */
bool arena_is_intact(const arena *a, const problem *p, text *why);
