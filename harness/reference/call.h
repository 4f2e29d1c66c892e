/* Calls of a reference, and of the functions that its pragmas before and after name. */
#pragma once

#include "reference/reference.h"
#include <fenv.h>
#include <signal.h>

/* The floating-point flags by which a call shows that its answer means nothing. */
enum { UNDEFINED = FE_INVALID | FE_DIVBYZERO };

typedef struct {
    int stage;         /* the last that was begun */
    int signal;        /* 0 if it returned */
    uintptr_t address; /* of a fault */
    int flags;         /* that the reference itself raised */
    uint64_t result;
} call_end;

/* Whether a signal only says that the reference does not take its inputs: it divided by zero, an assertion
 * failed, or it called exit. */
static inline bool is_refusal(int signal) {
    return signal == SIGFPE || signal == SIGABRT;
}

/* Calls one stage of a build on p's arrays, if the reference has that stage. */
void call_stage(const problem *p, int build, int stage, uint64_t *result);
/* The same, where a crash ends only the call. Only a worker may use this and the next. */
call_end try_stage(const problem *p, int stage, uint64_t result);
/* The reference itself in this rounding mode, and then `after`. */
call_end try_reference(const problem *p, int build, int rounding);
/* Those two, where a crash ends the worker. */
void call_reference(const problem *p, int build);
