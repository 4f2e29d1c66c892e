/* From what arithmetic intensity the GPU is worth the transfer: every workload of a run under one set of
 * roofs. */
#pragma once

#include "report/page.h"
#include "statistics/result_set.h"
#include "studies/benchmark.h"

typedef enum { ON_CPU, ON_GPU, BEHIND_PCIE, PLACE_COUNT } place;

/* A workload at one size, with its fastest row in each place; NULL where it has none. */
typedef struct {
    const section *section;
    size_t n;
    double intensity;
    text name; /* "dot", or for one whose intensity grows, "matmul, side 512" */
    const series *best[PLACE_COUNT];
} workload_point;

typedef struct {
    workload_point *items; /* by rising intensity */
    size_t count;
    /* GB/s and GFLOP/s in f32; 0 if not known. The CPU's are those of its most threads. */
    double bandwidth[PLACE_COUNT], peak[PLACE_COUNT], tensor_peak[PLACE_COUNT];
    size_t threads;
    bool is_in_cache; /* every CPU point is, and so its bandwidth is the cache's */
} roofline;

/* worth.c. The caller frees `items`. */
roofline roofline_of(const result_set *s);
/* The intensity above which the roof behind PCIe is the CPU's or higher: 0 if it always is, infinity if it
 * never is, and NaN if a roof is not known. */
double roofs_cross_at(const roofline *r);
/* The first of the points from which the GPU wins at every one, transfers included; NULL if it loses the
 * last. */
const workload_point *wins_from(const roofline *r);
/* Its speedup over the CPU with transfers; NO_RATIO if either has no time. */
ratio gain_with_transfers(const workload_point *c);

/* worth_page.c. The answer is items of a list. */
void write_worth_answer(const page *out, const roofline *r);
void write_worth_table(const page *out, const roofline *r);
/* Whether there is a roof and a point to draw. */
bool can_be_drawn(const roofline *r);
