/* A section's speedup as a product of its sources: the compiler, SIMD, threads and the GPU. */
#pragma once

#include "statistics/result_set.h"

/* A step whose own start is missing takes in what came before it too, as COMPILER_AND_SIMD does. */
typedef enum {
    THE_START,
    THE_COMPILER,
    SIMD,
    COMPILER_AND_SIMD,
    TUNING,
    BETTER_CODE,
    MORE_THREADS,
    THE_GPU,
    ITS_TRANSFERS,
    GPU_WITH_TRANSFERS,
    SOURCE_COUNT
} speedup_source;

/* Each rung is a row at the largest size, with the source of what it adds to the rung before. */
typedef struct {
    size_t n, count;
    struct rung {
        const series *line;
        speedup_source source;
    } rungs[SOURCE_COUNT];
    size_t fastest, greatest; /* the rung with the least time, and the one that adds most */
    bool any_disturbed;
} ladder;

ladder ladder_of(const section *in);
ratio gain_between(const ladder *l, size_t from, size_t to);
/* Whether the ladder has two rungs or more. */
bool has_sources(const section *in);
