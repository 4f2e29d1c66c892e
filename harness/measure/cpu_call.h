/* A timed call of a CPU kernel on a problem's arrays, as its runner is asked for it. */
#pragma once

#include "calling/arguments.h"
#include "calling/kernel.h"
#include "measure/arrays.h"
#include "runner/timing.h"

typedef struct {
    const open_kernel *kernel;
    timing_request request; /* for one call with no warm-up, until the caller says otherwise */
    thread_share *shares;
    size_t callers;       /* the threads that call the kernel: all of the team, or one */
    arguments *arguments; /* for each of them */
    timing_reply *reply;
} cpu_call;

/* `zeroed` is for a shielded call: see add_garbage. */
cpu_call cpu_call_plan(const open_kernel *k, const host_arrays *host, register_set zeroed);
void cpu_call_free(cpu_call *call);

/* A call in this process that does all that v's would, except to call the kernel. v may be NULL. */
cpu_call cpu_call_plan_idle(const variant *v, const host_arrays *host);

runner_message cpu_call_message(const cpu_call *call);
/* Fills in the reply. It can be made again. */
void cpu_call_make(cpu_call *call);
/* The callers' results, added up. */
uint64_t cpu_call_result(const cpu_call *call, const problem *p);
