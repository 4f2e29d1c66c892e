/* The judge's end of a runner. Wherever a runner is asked for, NULL stands for this process, which serves the
 * requests for built-in kernels itself. Only a worker may use any of this. */
#pragma once

#include "isa/isa.h"
#include "platform/pages.h"
#include "runner/requests.h"
#include <sys/types.h>

typedef struct {
    const instruction_set *isa;
    int library; /* the descriptor of the one that it is to open */
    bool uses_gpu;
    bool is_simulated; /* it has the simulator in place of a GPU */
    bool is_trusted;   /* its library is our own */
    /* It is suspended between requests, so that none of its threads works or spins in another kernel's time.
     */
    bool takes_turns;
    int vector_bits;   /* under emulation; 0 for the first length of its instruction set */
    bool is_forgiving; /* under emulation: see isa.h */
    bool logs_steps;   /* under emulation: its spare file gets a line for each instruction that it runs */
} runner_setting;

typedef struct runner {
    runner_setting setting;
    pid_t process;
    int socket, spare_file;
    bool shares_a_core;
    char *folder;
    double asked_at, answered_at; /* of the last request that had a reply, by the judge's clock_now */
    struct view {
        const char *start;
        pages theirs;
    } * views;
    size_t view_count;
    pages staging; /* for calling/device.c */
    struct runner *older;
} runner;

/* If it cannot be started, the worker gives up. */
runner *runner_start(runner_setting setting);
void runner_stop(runner *r);

/* Keeps this process and the runner on the core that this one has now, until the runner stops. They never
 * work at the same time, and waking a process on another core takes several times as long as a short call. */
void runner_share_a_core(runner *r);

/* Has it serve a message. If it crashes instead, so does the worker. */
void ask(runner *r, const runner_message *m);

/* Where it has these pages, which must be shared unless the runner is NULL. See pages_map_file for
 * `is_filled`. */
pages view_of_pages(runner *r, const pages *own, bool is_filled);
/* Unmaps them here, and in every runner that has them. */
void unmap_everywhere(pages *own);

/* As locate_code, for an address in the runner. */
bool runner_locate(runner *r, uintptr_t address, text *object, uintptr_t *offset);
/* The seconds for which all of its threads together have had a core, as Linux counts them. */
double runner_cpu_seconds(const runner *r);
