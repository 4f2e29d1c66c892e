/* Room to place a problem's arrays anywhere, each between two guard zones of known bytes or against a page
 * that faults. */
#pragma once

#include "calling/device.h"
#include "check/scenario.h"

typedef struct {
    pages host;
    pages theirs;       /* where a CPU kernel's runner has that */
    gpu_guarded device; /* a mirror of host, if the arena is for a GPU kernel */
    char *original;     /* an input as it was filled */
    char *other;        /* for a GPU: the same for arena_send_other_inputs */
    size_t offset;
    size_t window_start, window_end; /* the array with its guard zones */
} arena_slot;

typedef struct {
    arena_slot slots[MAX_ARRAYS];
    runner *runner;
    void *their_arrays[MAX_ARRAYS]; /* the addresses that the kernel is given, on the CPU or the GPU */
    problem filled, other;          /* what the originals hold, and the others */
} arena;

/* Room for any of these scenarios. Call arena_close either way. */
bool arena_open(arena *a, const variant *v, runner *r, const scenario all[], size_t count,
                const call_options *options);
void arena_close(arena *a);

/* Sets p's arrays and right answer: inputs filled, outputs poisoned, and all mirrored to the GPU. */
void arena_set_up(arena *a, problem *p, const int place[]);
/* After that: overwrites the GPU's inputs with other data for the same problem, until the next set-up. */
void arena_send_other_inputs(arena *a, const problem *p);
/* Fetches the arrays from the GPU, and checks that only outputs changed. */
bool arena_is_intact(const arena *a, const problem *p, fault *f);
/* After that: the problem with its inputs as they were filled, which no kernel can have touched. */
problem arena_as_filled(const arena *a, const problem *p);
/* Whether it has outputs, and all are as they were set up. */
bool arena_wrote_nothing(const arena *a, const problem *p);

/* For a kernel that "read" or "wrote" so many bytes from the start of one of p's arrays, and outside it. */
fault out_of_bounds(const problem *p, size_t array, const char *verb, long offset);
