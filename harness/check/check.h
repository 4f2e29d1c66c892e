/* Proves kernels right on many small problems, before any is timed on a large one. */
#pragma once

#include "registry/registry.h"

typedef enum { PENDING, PASS, FAIL, SKIP } verdict;
extern const char *const verdict_names[];

typedef struct {
    verdict verdict;
    text reason;
    text library; /* the version of the library that it calls, if any */
} check_result;

typedef struct {
    uint32_t seed;
    double call_limit; /* seconds; 0 to scale with the size */
    int *blocks;       /* GPU block sizes; none for each kernel's own */
    size_t block_count;
} call_options;

/* Seconds after which a call on this problem counts as hung. */
double call_limit(const call_options *options, const problem *p);

/* The block sizes to try v with. A kernel that takes none has one: 0. */
size_t block_size_count(const variant *v, const call_options *options);
int block_size_at(const variant *v, const call_options *options, size_t index);

/* A result for each variant_at(i), PENDING if it was not chosen, for the caller to free. */
check_result *check_variants(const bool chosen[], const call_options *options);
