/* A problem is one instance of a workload: its size, its arrays, and their shares. */
#pragma once

#include "base/text.h"
#include "workloads/element.h"
#include "workloads/task_set.h"
#include <isalab/shape.h>

typedef enum {
    DATA_EXACT, /* every right kernel gives the same bits, at any size: this is what gets timed */
    DATA_REAL   /* i32 over its full range, or floats uniform in [0, 1), where rounding shows */
} dataset;

/* Wide enough to hold any reference sum with no rounding. */
__extension__ typedef __int128 exact_sum;

enum { MAX_ARRAYS = 8, MAX_ARGUMENTS = 8, KEPT_WORDS = 32 };

/* Outputs hold this byte before a verified call, so a kernel that does nothing cannot pass. */
enum { POISON = 0xA5 };
#define POISONED_WORD (POISON * 0x01010101u)

typedef struct {
    size_t first, count;
} span;

/* Where a problem's elements lie, if its arrays are views: see view.h. Otherwise all zeros. */
typedef struct {
    isalab_shape given; /* as --shape would say it */
    bool is_users;      /* and did; otherwise it was made from a size */
    isalab_shape shape; /* with the case's strides, but without index vectors */
    bool gathers;
    size_t first; /* the place of the element with coordinates 0, in every array */
    size_t src_length, dst_length;
} view;

/* Its arrays are in host memory. */
typedef struct {
    const struct workload *workload;
    const char *case_name;
    element_type type;
    size_t n;
    dataset data;
    uint32_t seed;
    void *arrays[MAX_ARRAYS];
    exact_sum reference; /* what fill returned, added over all spans */
    bool on_gpu;
    bool in_place; /* the second array starts as a copy of the first, and the kernel is given it for both */
    bool hinted;   /* the kernel is given the workload's hint */
    const void *piece; /* for `cooperate` to tell `arguments` more about a span; otherwise NULL */
    view view;
    task_set tasks; /* see submatrix.h. Its arrays belong to the process that made it */
} problem;

/* "dot", or "scan inclusive" where there are several cases. */
text case_text(const problem *p);
bool returns_value(const problem *p);

/* Of n elements. */
size_t array_bytes(const problem *p);
size_t length_of(const problem *p, size_t array);
size_t bytes_of(const problem *p, size_t array);
/* The part of an array that is to the whole what the span is to n. */
span array_share(const problem *p, size_t array, span s);
span array_share_in_bytes(const problem *p, size_t array, span s);
/* All of the arrays together. */
size_t footprint(const problem *p);

/* Whether a call changes its own input: then the second array is made a copy of this other before each. */
bool is_reset(const problem *p);
size_t reset_source(const problem *p);
/* Does that for a span's share, on the host. */
void reset_share(const problem *p, span s);

/* That of one of a problem's arrays on the host. */
double element_at(const problem *p, size_t array, size_t index);

/* For descriptors: equal shares in whole cache lines, and the address of an element. */
span split_evenly(const problem *p, size_t part, size_t parts);
uintptr_t element_address(const problem *p, const void *array, size_t index);
/* Once for each list of arguments: copies up to KEPT_WORDS words to where they last as long as it does, and
 * returns their address. */
uintptr_t keep_for_call(uintptr_t arguments[], const void *value, size_t bytes);
