/* A call of the reference that may go wrong: each array lies against a page that faults, and a fault ends
 * only the call. Only a worker may make one. */
#pragma once

#include "platform/pages.h"
#include "reference/call.h"

/* Start from {.reference}. Its memory lasts as long as the worker. */
typedef struct {
    reference *reference;
    problem problem;
    recipe recipe; /* that of the problem, unless an experiment sets another */
    pages memory[MAX_ARRAYS];
    bool at_start;       /* the arrays begin where their pages do; otherwise they end there */
    bool has_no_lengths; /* an expression divided by zero, for the last problem that was chosen */
    double seconds;      /* of the last call */
    double deadline;     /* see trial_goes_on */
} trial;

/* The data of trials is numbered: first the datasets before DATA_DRAWN, and then the draws from 1. */
static inline size_t draw_number(size_t draw) {
    return DATA_DRAWN + draw - 1;
}

/* For a loop over many trials, which a slow reference gets through only in part. Call it first with 0. */
bool trial_goes_on(trial *t, size_t done, size_t wanted);

/* Sets the problem: from the shape, or if its rank is 0 from the size. False if the reference cannot take it,
 * or has no such data. */
bool trial_choose(trial *t, element_type type, size_t data, size_t size, isalab_shape shape);
/* The same for one of a few small problems, whose dimensions all differ if they may. */
enum { PLAIN_SHAPES = 3 };
bool choose_plainly(trial *t, element_type type, size_t data, size_t number);
/* How many of those differ. */
size_t plain_shape_count(const trial *t);
/* In the workload's first type. The shape follows from the data. */
bool choose_data(trial *t, size_t data);

/* Draws every array, outputs too, and calls `before`, a build, and `after`. */
call_end trial_run(trial *t, int build);
/* The parts of that. `p` is the trial's problem, or a part of it. */
void trial_fill(trial *t);
call_end trial_reshape(trial *t);
call_end trial_call(trial *t, const problem *p, int build);
/* Runs the debug build and the oracle, with the arrays against either end. Returns the first that fails, or
 * the last. */
call_end trial_run_all(trial *t);

/* The numbers of all of its arrays, one array after another, for the caller to free. Padding is 0. */
char *trial_snapshot(const trial *t);
/* The array that a crash ran out of, or MAX_ARRAYS. */
size_t array_at_fault(const trial *t, const call_end *end);
/* Always false. The cause of a crash and its remedy, in words that follow the name of the function. */
bool refuse_for_crash(const trial *t, const call_end *end, error *e);
