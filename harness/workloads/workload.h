/* A workload is one descriptor. Only its own file knows its name, arrays and right answer. */
#pragma once

#include "isa/isa.h" /* for VECTORISED */
#include "workloads/problem.h"
#include "workloads/target.h"

/* One thread's view of a call that several make together. */
typedef struct crew {
    size_t thread, threads;
    size_t call; /* from 1; no thread begins a call until all have ended the one before */
    void *board; /* memory that they share, zeroed before the first call */
    double (*call_kernel)(const struct crew *c, const problem *p, span s);
    void *harness; /* for call_kernel */
} crew;

typedef struct {
    bool right;
    double expected;
    double rounding_error; /* relative to the exact answer */
} judgement;

typedef struct workload {
    const char *name;
    const char *about;
    const char *inputs;                /* what the timed arrays hold, for the report; may be NULL */
    double operations;                 /* for each element, on the roofline; 0 counts as one */
    int order;                         /* its place in lists and reports */
    const char *const *cases;          /* ends with NULL */
    const struct view_form *forms;     /* one for each case, if the arrays are views; see view.h */
    const struct task_recipe *recipes; /* likewise, if the workload has tasks; see submatrix.h */
    unsigned types_left_out;           /* a bit for each element_type that it cannot take */
    element_type lab_type;             /* the lab measures every variant in this type, */
    element_type peer_type;            /* and the tuned and peer variants in this one too */
    const target *targets;             /* ends with n = 0 */
    const char *yardstick; /* a workload that moves the same bytes and does nothing else; may be NULL */
    const struct case_study *study; /* NULL for the workloads of the lab; see case_study.h */

    struct {
        const char *name;
        bool is_output;
        bool is_index;    /* it holds places in another array, and so may never hold junk */
        bool is_indirect; /* it is no argument, but one points to it. Such arrays come last */
    } arrays[MAX_ARRAYS]; /* ends with a NULL name */
    size_t (*length)(const problem *p, size_t array); /* NULL if each has n elements */
    bool works_in_place; /* the first array, an input, may be the second, an output */
    size_t adds_onto;    /* 0, or the indirect input that the second array is reset to before each call */

    /* The names of the arguments after the arrays. With takes_value, the last is an element, passed by value
     * to CPU kernels; it must be the fifth argument or later, which Win64 passes alike for every type. */
    const char *more_arguments[MAX_ARGUMENTS];
    bool takes_value;
    const char *hint; /* the argument that may change a CPU kernel's path but not its answer; may be NULL */

    size_t (*useful_bytes)(const problem *p);
    /* The share of one thread among several. */
    span (*split)(const problem *p, size_t part, size_t parts);
    /* Writes the inputs of a span, and returns the span's share of the reference. */
    exact_sum (*fill)(const problem *p, span s);
    /* The kernel's arguments for a span of these arrays, on the host or the card: n, the arrays in order,
     * and then any others. An element goes as its bits, and a struct by keep_for_call. Returns how many. */
    size_t (*arguments)(const problem *p, void *const arrays[], span s, uintptr_t arguments[]);

    /* For a kernel that returns a value; both NULL otherwise. A double holds every element type exactly. */
    double (*combine)(const problem *p, const double partial_results[], size_t count);
    judgement (*judge)(const problem *p, double result);
    bool returns_on_cpu_alone;
    /* May be NULL. What a wrong result is the right answer to, such as a sum without its last term; or "". */
    text (*explain)(const problem *p, double result);
    /* For a kernel that writes arrays; NULL otherwise. Names the first wrong element of the span. */
    bool (*verify)(const problem *p, span s, text *why);
    /* May be NULL. The relative rounding error of those arrays, on real-valued data. */
    double (*output_error)(const problem *p);

    /* Both NULL if the shares are independent. Otherwise each of several threads calls `cooperate`, which
     * calls the kernel at least once, and returns a partial result. Such a workload cannot be streamed. */
    double (*cooperate)(const problem *p, const crew *c);
    size_t (*board_bytes)(const problem *p, size_t threads);
} workload;

void workload_register(const workload *w);
#define WORKLOAD(descriptor)                                                                                 \
    __attribute__((constructor)) static void register_##descriptor(void) {                                   \
        workload_register(&(descriptor));                                                                    \
    }

/* In order; NULL past the last. */
const workload *workload_at(size_t index);
const workload *workload_named(const char *name);
/* NULL if it has none, or if w is NULL. It is measured in the type of its first target. */
const workload *yardstick_workload(const workload *w);
/* "dot, copy" */
text workload_names(void);

bool takes_type(const workload *w, element_type type);
size_t array_count(const workload *w);
bool writes_arrays(const workload *w);
/* Only chunks of plain arrays, each independent of the others, can follow one another over the link. */
bool can_be_streamed(const workload *w);
