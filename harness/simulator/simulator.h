/* The simulator is a CUDA runtime that runs kernels on the CPU, by interpreting their PTX, and checks every
 * access that they make. It is built as kit/libsimulator.so, and knows nothing of workloads.
 *
 * A program that is linked with it needs nothing from this file: it gets each finding on stderr, and a
 * failing exit status. A runner uses the functions below, to have the findings as data. */
#pragma once

#include "base/text.h"
#include <stdint.h>

/* Where one call has several, the earlier kind is the likelier cause of the others. */
typedef enum {
    FOUND_RACE,
    FOUND_UNSET_VALUE,
    FOUND_STRAY_STREAM,
    /* The rest end the call. */
    FOUND_DIVERGENCE, /* a barrier or a shuffle that only some threads reach */
    FOUND_OUT_OF_BOUNDS,
    FOUND_MISALIGNMENT,
    FOUND_WRONG_SIDE, /* a host pointer on the device, or the reverse */
    FOUND_BAD_CALL,   /* a launch or another call that CUDA refuses, or a failed assertion */
    FOUND_NO_END,
    NOT_SIMULATED, /* this is no fault of the code: `what` names something that the simulator lacks */
    FOUND_KINDS
} found_kind;

typedef struct {
    unsigned grid[3], block[3];
    size_t shared_bytes;
} launch_shape;

/* An array that the code is given. It may touch nothing else of the allocation that holds it. */
typedef struct {
    char name[40];
    uintptr_t start;
    size_t bytes, element_bytes;
    bool is_read_only, is_unset;
} named_array;

enum { MOST_NAMED_ARRAYS = 20 };
typedef struct {
    named_array arrays[MOST_NAMED_ARRAYS]; /* up to the first without a name */
    uint64_t most_steps;                   /* instructions of warps, in which some block must finish */
    uint64_t step_budget;                  /* if not 0, a call that takes more in all is broken off */
    bool counts_lines;
    /* A block's warps take turns at every access, much as on a GPU, and not only at barriers. It is slower,
     * and finds the same races, but code that has one may then give the right answer. */
    bool runs_in_step;
    /* If this is a kernel's address, no kernel runs, and the call ends when that one is launched. */
    const void *awaited_kernel;
} simulator_setting;

typedef struct {
    fault findings[FOUND_KINDS]; /* the first of each kind */
    text warning;                /* the first */
    text empty_launch; /* describes the last launch of no blocks, which is harmless if it had no work */
    uint64_t steps, launches;
    bool is_broken_off;
    launch_shape last_launch;
    bool uses_thread_axis[3], uses_block_axis[3]; /* whether that kernel reads threadIdx.x, and so on */
    bool needs_cooperation;                       /* it calls grid.sync() */
    /* A bit for each argument whose memory it may count on to start at 0: those that it was given so, or all
     * if it has atomic operations on global memory. */
    uint32_t may_need_zeros;
} simulator_report;

/* A request is one instruction of one warp. */
typedef struct {
    uint64_t requests;
    uint64_t sectors,
        fewest_sectors; /* of 32 bytes; the second would hold the same bytes, were they adjacent */
} global_traffic;

typedef struct {
    char file[256];
    uint64_t line;
    uint64_t steps, thread_instructions;
    global_traffic loads, stores;
    uint64_t shared_requests, bank_ways;   /* the second is summed over the requests */
    uint64_t atomic_requests, atomic_ways; /* likewise, of the most lanes that name one address */
} line_counts;

enum { MOST_COUNTED_LINES = 200 };
typedef struct {
    line_counts items[MOST_COUNTED_LINES]; /* in the order in which they first ran */
    size_t count;
} line_list;

/* These are null in a program that has the real CUDA runtime. */
#pragma weak simulator_set_up
#pragma weak simulator_call
#pragma weak simulator_take_report
#pragma weak simulator_copy_lines

/* The setting holds for all later calls. The counts of lines start again. */
void simulator_set_up(const simulator_setting *given);
/* Calls host code that launches kernels, and returns early if a finding ends it. Its work must be ordered on
 * the stream, which is a cudaStream_t. */
void simulator_call(void (*code)(void *), void *argument, void *stream);
/* Gives what has been gathered since it was last called. */
void simulator_take_report(simulator_report *report);
void simulator_copy_lines(line_list *lines);
