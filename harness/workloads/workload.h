/* A workload is one descriptor. Only its own file knows its name, arrays and right answer. */
#pragma once

#include "base/text.h"
#include "isa/isa.h" /* for VECTORISED */
#include <stdint.h>

typedef enum { I32, F32, F64, TYPE_COUNT } element_type;
extern const char *const type_names[TYPE_COUNT];

static inline size_t type_size(element_type type) {
    return type == F64 ? 8 : 4;
}

typedef enum {
    DATA_EXACT, /* every right kernel gives the same bits, at any size: this is what gets timed */
    DATA_REAL   /* i32 over its full range, or floats uniform in [0, 1), where rounding shows */
} dataset;

/* Wide enough to hold any reference sum with no rounding. */
__extension__ typedef __int128 exact_sum;

enum { MAX_ARRAYS = 8, MAX_ARGUMENTS = 8 };

/* Outputs hold this byte before a verified call, so a kernel that does nothing cannot pass. */
enum { POISON = 0xA5 };

typedef struct {
    size_t first, count;
} span;

/* One instance of a workload, with its arrays in host memory. */
typedef struct {
    const struct workload *workload;
    const char *case_name;
    element_type type;
    size_t n;
    dataset data;
    uint32_t seed;
    void *arrays[MAX_ARRAYS];
    exact_sum reference; /* what fill returned, added over all spans */
} problem;

typedef struct {
    bool right;
    double expected;
    double rounding_error; /* relative to the exact answer */
} judgement;

/* What `make bench` holds the tuned variants to. A figure of 0 sets no target. */
typedef struct {
    element_type type;
    size_t n;
    double cpu_ratio;     /* over the best peer, on one thread; on more, the target is 1 */
    double gpu_ratio;     /* over the best peer, with a cold cache */
    double gpu_share;     /* of the card's pin bandwidth */
    double accuracy_gain; /* the CPU peer's rounding error over the tuned variant's */
    double link_share;    /* streamed: of a bare pinned transfer's rate */
    double overlap_gain;  /* streamed: over pinned */
} target;

typedef struct workload {
    const char *name;
    const char *about;
    const char *inputs;       /* what the timed arrays hold, for the report; may be NULL */
    double operations;        /* for each element, on the roofline; 0 counts as one */
    int order;                /* its place in lists and reports */
    const char *const *cases; /* ends with NULL */
    element_type lab_type;    /* the lab measures every variant in this type, */
    element_type peer_type;   /* and the tuned and peer variants in this one too */
    const target *targets;    /* ends with n = 0 */

    struct {
        const char *name;
        bool is_output;
    } arrays[MAX_ARRAYS]; /* each of n elements; ends with a NULL name */

    size_t (*useful_bytes)(const problem *p);
    /* The share of one thread among several. */
    span (*split)(const problem *p, size_t part, size_t parts);
    /* Writes the inputs of a span, and returns the span's share of the reference. */
    exact_sum (*fill)(const problem *p, span s);
    /* The kernel's arguments for a span of these arrays, on the host or the card: n, the arrays in order,
     * and then any others. Returns their number. */
    size_t (*arguments)(const problem *p, void *const arrays[], span s, uintptr_t arguments[]);

    /* For a kernel that returns a value; both NULL otherwise. A double holds every element type exactly. */
    double (*combine)(const problem *p, const double partial_results[], size_t count);
    judgement (*judge)(const problem *p, double result);
    /* May be NULL. What a wrong result is the right answer to, such as a sum without its last term; or "". */
    text (*explain)(const problem *p, double result);
    /* For a kernel that writes arrays; NULL otherwise. Names the first wrong element of the span. */
    bool (*verify)(const problem *p, span s, text *why);
} workload;

void workload_register(const workload *w);
#define WORKLOAD(descriptor)                                                                                 \
    __attribute__((constructor)) static void register_##descriptor(void) {                                   \
        workload_register(&(descriptor));                                                                    \
    }

/* In order; NULL past the last. */
const workload *workload_at(size_t index);
const workload *workload_named(const char *name);
/* "dot, copy" */
text workload_names(void);
/* TYPE_COUNT if there is none. */
element_type type_named(const char *name);

/* All zeros if there is none, or if w is NULL. */
target target_of(const workload *w, element_type type, size_t n);

size_t array_count(const workload *w);
bool writes_arrays(const workload *w);
size_t array_bytes(const problem *p);
/* All of the arrays together. */
size_t footprint(const problem *p);

/* The element at this address. */
double element_value(element_type type, const void *element);

/* For descriptors: equal shares in whole cache lines, and the address of an element. */
span split_evenly(const problem *p, size_t part, size_t parts);
uintptr_t element_address(const problem *p, const void *array, size_t index);
