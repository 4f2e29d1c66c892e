/* How a workload's problems are parsed, listed and printed. The harness knows a problem's size and its
 * arrays; what else describes one, such as strides or lists of indices, is behind these hooks. Any may be
 * NULL, and with none a problem is described by n alone. */
#pragma once

#include "base/error.h"
#include "workload/problem.h"
#include <isalab/variant.h>

/* The sides of cache block that may be forced on a kernel. The sweep tries the first two. */
enum { SMALLEST_SIDE = 32, ODD_SIDE = 75, LARGEST_SIDE = 1 << 20 };

/* The case that a problem_file makes. It is the last of a workload that reads one. */
#define FILE_CASE "file"
/* A refusal by `takes` that is usual for a peer, and so not worth a line of progress. */
#define NOT_ITS_SHAPE "it cannot take such a shape"

typedef struct {
    /* Whether a case takes this shape. The words in `why` follow the name of the case. */
    bool (*fits)(const struct workload *w, const char *case_name, const isalab_shape *shape, text *why);
    /* Reads the file at file->path, and sets the other fields. */
    bool (*read_file)(problem_file *file, error *e);
    /* Sets p's n, and its shape or its details. */
    void (*choose)(problem *p, const problem_choice *choice);

    /* The shapes that the sweep tries a case with, for the caller to free. Without any, it tries lengths. */
    isalab_shape *(*shapes)(const struct workload *w, const char *case_name, uint32_t seed, size_t *count);
    /* Or else the sweep tries so many numbered problems, which belong to no case. */
    size_t draws;

    /* In a few words, for lines of progress and tables. */
    text (*name)(const problem *p);
    /* What sets a case apart from the others; "" if that is not known. */
    text (*about_case)(const struct workload *w, const char *case_name);
    /* For --call: the problem and its inputs, in place of print_input_arrays. */
    void (*print)(const problem *p);
    /* Of a wrong answer at this size that nothing else has explained; or NULL. */
    const char *(*likely_cause)(size_t n, bool on_gpu);

    /* Whether the problem is one for this kernel, by its VARIANT option `takes` if it has that. */
    bool (*takes)(const isalab_variant *kernel, const problem *p, text *why);
    /* Calls the option `task_scratch`. */
    size_t (*scratch)(const isalab_variant *kernel, const problem *p, const isalab_gpu *gpu);
    /* For the option `side`: the order of the matrix that cache blocks cut up. */
    size_t (*matrix_order)(const problem *p);
    /* Whether the option `prepare` is for data, which a program would prepare many times. Its first call,
     * which loads its kernels, is then not timed. */
    bool prepares_data;
} problem_hooks;
