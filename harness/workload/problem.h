/* A problem is one instance of a workload: its size, its arrays, and their shares. */
#pragma once

#include "base/span.h"
#include "base/text.h"
#include "workload/signature.h"
#include <isalab/shape.h>

/* docs/check-method.md says what each catches. */
typedef enum {
    DATA_EXACT,   /* small whole numbers but 0, on which sums are exact at any size */
    DATA_ZEROS,   /* as exact, with zeros, ties and fractions */
    DATA_REAL,    /* integers over their full range, and real values of about 1, */
    DATA_LARGE,   /* far above, */
    DATA_TINY,    /* and far below */
    DATA_SPARSE,  /* real values at a few places, so that little is rounded at any size */
    DATA_UNIFORM, /* in [0, 1): only to measure the rounding error */
    DATA_WIDE,    /* for products: random signs, and exponents spread widely */
    DATA_SPECIAL, /* for products: infinities, NaN and the ends of the range, among real values */
    DATA_UNEVEN,  /* for products: each line's large values meet zeros, so that only its tiny ones count */
    DATA_DRAWN,   /* a pattern, a scale and a kind of values that follow from the problem's draw */
    DATA_TIMED,   /* in place of exact data, on which the reference would stop early */
    DATASET_COUNT
} dataset;
extern const char *const dataset_names[DATASET_COUNT];

static inline bool is_exact(dataset data) {
    return data <= DATA_ZEROS;
}

/* Those that a sweep tries by name, beside DATA_EXACT, on a workload that has them. */
enum { NAMED_DATASETS = (1 << DATA_DRAWN) - 1 - (1 << DATA_EXACT) - (1 << DATA_UNIFORM) };

/* Wide enough to hold any sum of inputs with no rounding. */
__extension__ typedef __int128 exact_sum;

enum { MAX_PARAMETERS = 16, MAX_ARRAYS = 2 * MAX_PARAMETERS + 1, MOST_KEPT_WORDS = 32 };

/* Outputs hold this byte before a verified call, so a kernel that does nothing cannot pass. As a float it is
 * large, so neither can one that adds to an output which it should have cleared. */
enum { POISON = 0xCB };
#define POISONED_WORD (POISON * 0x01010101u)
#define POISONED_BITS (POISON * 0x0101010101010101u)

/* The file of --tasks. Its digest is 0 without one. */
typedef struct {
    const char *path;
    uint32_t digest; /* of what it says, and not of how it was saved */
    size_t n;
    text name;
    const void *details; /* for problem.details */
} problem_file;

/* Which of a case's problems is wanted. With none of these, it is the case's own with about n elements. */
typedef struct {
    isalab_shape shape; /* as --shape would say it; or of rank 0 */
    size_t draw;        /* one of the sweep's numbered problems, from 1 */
    problem_file file;  /* for FILE_CASE */
} problem_choice;

/* Its arrays are in host memory. */
typedef struct {
    const struct workload *workload;
    const char *case_name;
    element_type type;
    size_t n; /* its size: about the elements of its largest array */
    dataset data;
    uint32_t seed;
    size_t draw;        /* which of DATA_DRAWN */
    uint32_t change;    /* if not 0, the same problem is filled with other values */
    unsigned redraws;   /* how often its inputs were filled again, since they had no right answer */
    double tolerance;   /* for an experiment: as if the pragma of that name gave at least this */
    isalab_shape shape; /* as --shape would say it; of rank 0 if the workload takes none */
    uint64_t scalars[MAX_PARAMETERS]; /* of a reference: its dimensions and scalars, by parameter */
    void *arrays[MAX_ARRAYS];
    struct expectation *expected; /* one allocation, which whoever filled the arrays frees */
    exact_sum sum;                /* what fill returned, added over all spans */
    bool shape_is_given;          /* and not made from a size */
    bool on_gpu;
    bool in_place; /* the second array starts as a copy of the first, and the kernel is given it for both */
    bool hinted;   /* the kernel is given the workload's hint */
    const void *details; /* what else `choose` made of it; this lasts as long as the process */
    uint32_t digest;     /* of the file that it came from, or 0 */
} problem;

/* See `choose` in hooks.h. `choice` may be NULL. */
void problem_choose(problem *p, const problem_choice *choice);
void problem_choose_shape(problem *p, isalab_shape shape);
/* Has fill_spans write all the inputs and set p->sum, and works out the right answer. */
void problem_fill(problem *p, void (*fill_spans)(problem *p));
/* For fills. */
uint32_t input_seed(const problem *p);

/* "dot", or "scan inclusive" where there are several cases. */
text case_text(const problem *p);
/* "2^20", "300x200", or what its workload calls it. */
text problem_name(const problem *p);
/* For --call: so many elements of each input, from `first` on. */
enum { ITEMS_PRINTED = 12 };
void print_input_arrays(const problem *p, size_t first);
bool returns_value(const problem *p);
element_type result_type(const problem *p);
/* What its flops are in: the widest float among its arrays and its result, or else its own type. */
element_type flop_type(const problem *p);

/* Of n elements. */
size_t array_bytes(const problem *p);
element_type array_type(const problem *p, size_t array);
size_t element_bytes(const problem *p, size_t array);
/* At how many offsets from a cache line, a whole number of elements each, the array is tried. */
size_t alignment_count(const problem *p, size_t array);
size_t field_count(const problem *p, size_t array);
element_field field_at(const problem *p, size_t array, size_t number);
/* "out[3].g", or "result.low" */
text element_name(const problem *p, size_t array, size_t index, const element_field *f);
/* By default, n. */
size_t length_of(const problem *p, size_t array);
size_t bytes_of(const problem *p, size_t array);
/* All of the arrays together. */
size_t footprint(const problem *p);
/* What a call must read and write, by default its footprint; 0 if that is not known. */
size_t useful_bytes(const problem *p);

/* The share of one thread among several: by default, split_evenly's. */
span split_of(const problem *p, size_t part, size_t parts);
span whole_span(const problem *p);
/* The part of an array that goes with a span. The parts for all the spans of a split make up the array. */
span array_share(const problem *p, size_t array, span s);
span array_share_in_bytes(const problem *p, size_t array, span s);

/* An output that is also read is made a copy of another array before each call. */
enum { NOT_RESET = MAX_ARRAYS };
size_t reset_source(const problem *p, size_t array);
bool is_reset_source(const problem *p, size_t array);
/* Whether any array is. */
bool is_reset(const problem *p);
/* An output that is not. */
bool is_only_written(const problem *p, size_t array);
/* Does that, for a call that the judge makes of the reference itself. */
void reset_outputs(const problem *p);

/* That of one of a problem's arrays on the host. */
double element_at(const problem *p, size_t array, size_t index);

/* For hooks: equal shares in whole cache lines, and the address of an element of the problem's type. */
span split_evenly(const problem *p, size_t part, size_t parts);
uintptr_t element_address(const problem *p, const void *array, size_t index);
/* Once for each list of arguments: copies up to MOST_KEPT_WORDS words to where they last as long as it does,
 * and returns their address. */
uintptr_t keep_for_call(uint64_t arguments[], const void *value, size_t bytes);
