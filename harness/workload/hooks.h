/* The interface between the harness and a workload: three tables of functions. A reference, a matrix product
 * and each case study fill them in, and the harness asks no further what kind of workload it has. */
#pragma once

#include "base/error.h"
#include "workload/effort.h"
#include <isalab/variant.h>

/* The sides of cache block that may be forced on a kernel. The sweep tries the first two. */
enum { SMALLEST_SIDE = 32, ODD_SIDE = 75, LARGEST_SIDE = 1 << 20 };

/* The case that a problem_file makes. It is the last of a workload that reads one. */
#define FILE_CASE "file"
/* A refusal by `takes` that is usual for a peer, and so not worth a line of progress. */
#define NOT_ITS_SHAPE "it cannot take such a shape"

/* Estimates for one call. Each is 0 where it is not known. */
typedef struct {
    double flops;
    double debug_seconds; /* of the reference at -O0 */
    double judge_seconds; /* to work out the right answer on the timed data, */
    double worst_seconds; /* and on the data that takes longest */
    size_t judge_bytes;   /* the memory that this takes, beside the arrays */
} cost;

/* Which problems there are. Any of these may be NULL, and with none a problem is described by n alone. */
typedef struct {
    /* Prepares the workload, before any of its problems is made. */
    bool (*open)(const struct workload *w, error *e);
    /* Prints what the user should know of the check. With the sweep's problems, it says all that it can. */
    void (*review)(const struct workload *w, const problem swept[], size_t count);

    /* Whether a case takes this shape. The words in `why` follow the name of the case. */
    bool (*fits)(const struct workload *w, const char *case_name, const isalab_shape *shape, text *why);
    /* Reads the file at file->path, and sets the other fields. */
    bool (*read_file)(problem_file *file, error *e);
    /* Sets p's n, and its shape or its details. */
    void (*choose)(problem *p, const problem_choice *choice);
    /* Whether a kernel on the problem's device can be given it. */
    bool (*takes)(const problem *p, text *why);
    cost (*cost)(const problem *p);

    /* Lists the problems of a sweep. Without this, it tries each of the lengths with the usual effort. */
    void (*list)(sweep_list *list);
    /* If not 0, the sweep's problems are numbered up to this, and belong to no case. */
    size_t draws;

    /* In a few words, for lines of progress and tables. */
    text (*name)(const problem *p);
    /* What sets a case apart from the others; "" if that is not known. */
    text (*about_case)(const struct workload *w, const char *case_name);
    /* For --call: the problem and its inputs, in place of print_input_arrays. */
    void (*print)(const problem *p);
    /* A guess at the cause of a wrong answer at this size that nothing else has explained; or NULL. */
    const char *(*likely_cause)(size_t n, bool on_gpu);

    /* Each writes the struct that a VARIANT option is given, of up to MOST_KEPT_WORDS: `takes`, and
     * `task_scratch`. */
    void (*shape_for_option)(const problem *p, void *shape);
    void (*tasks_for_option)(const problem *p, void *tasks);
    /* For the option `side`: the order of the matrix that cache blocks cut up. */
    size_t (*matrix_order)(const problem *p);
    /* Whether the option `prepare` is for data, which a program would prepare many times. Its first call,
     * which loads its kernels, is then not timed. */
    bool prepares_data;
} problem_hooks;

/* How a problem becomes calls of a kernel. Only the first is needed. */
typedef struct {
    /* The kernel's arguments for a span of these arrays, on the host or the GPU, in the order of the
     * parameters. A struct goes by keep_for_call. Returns how many. */
    size_t (*arguments)(const problem *p, void *const arrays[], span s, uint64_t arguments[]);
    /* See the functions of problem.h that have much the same names, and their defaults. */
    size_t (*length)(const problem *p, size_t array);
    size_t (*useful_bytes)(const problem *p);
    span (*split)(const problem *p, size_t part, size_t parts);
    span (*share)(const problem *p, size_t array, span s);
    /* A span as a problem of its own, with its part of p's arrays. */
    problem (*part)(const problem *p, span s);

    /* Why threads, and why streams, cannot take shares of it; NULL if they can. */
    const char *not_threaded, *not_streamed;
    /* Its shares depend on each other, so threads go through its cooperation.c: see runner/cooperation.h. */
    bool cooperates;
} call_hooks;

typedef struct {
    bool right;
    uint64_t expected;
    text remark; /* words that follow "returned X, expected Y" */
    text cause;  /* what a wrong result is the right answer to, such as a sum without its last term */
} judgement;

/* A new value for one number among the inputs. */
typedef struct {
    size_t array, offset, bytes;
    uint64_t bits;
} input_change;

/* What the arrays hold, and whether an answer is right. It needs `fill`, and `judge` or `verify`. */
typedef struct {
    /* Writes the inputs of a span, and returns the span's share of p->sum. */
    exact_sum (*fill)(const problem *p, span s);
    /* Once all spans are filled, works out p->expected. If it is false, they are to be filled again. */
    bool (*expect)(problem *p);
    /* Picks a change that leaves the filled inputs valid, by `choice`. False if there is none. */
    bool (*change)(const problem *p, uint32_t choice, input_change *change);
    /* What the filled inputs hold, in words. */
    text (*describe)(const problem *p);

    /* Brings a kernel's outputs and result into the form in which they are judged. False if it could not. */
    bool (*tidy)(const problem *p, uint64_t *result, text *why);
    /* For a kernel that returns a number. The results of shares are added up. */
    judgement (*judge)(const problem *p, uint64_t result);
    /* For a kernel that writes arrays. Names the first wrong element of the span. */
    bool (*verify)(const problem *p, span s, text *why);
    /* The answer's error, relative to more precise arithmetic: on DATA_UNIFORM, and for a workload that has
     * DATA_WIDE on that and on DATA_REAL too. */
    double (*error)(const problem *p, uint64_t result);
} answer_hooks;
