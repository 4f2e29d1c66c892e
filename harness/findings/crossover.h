/* From which size the GPU wins, and how much reuse repays a transfer. */
#pragma once

#include "statistics/result_set.h"

/* As a mode, this stands for whichever end-to-end call is the fastest. */
#define ANY_TRANSFER MEMORY_COUNT

/* Both return NULL if no such row was timed at n. */
const series *best_cpu(const section *in, size_t n);
const series *best_gpu(const section *in, size_t n, memory_mode mode);

/* A size is UNDECIDED if either of its fastest rows was disturbed. */
typedef enum { UNMEASURED, UNDECIDED, CPU_WINS, TIE, GPU_WINS, WINNER_COUNT } winner;
winner winner_at(const section *in, size_t n, memory_mode mode);

typedef struct {
    size_t count[WINNER_COUNT]; /* of sizes */
    size_t smallest, largest;   /* of the sizes that were decided; 0 if none was */
    size_t overtakes_at;        /* the GPU wins at exactly the decided sizes from this one up; otherwise 0 */
} crossover;
crossover crossover_of(const section *in, memory_mode mode);

/* The fewest calls on the same data for which the GPU is ahead, counting one transfer. It is 0 if no number
 * is enough, and NaN if a row is missing or disturbed. */
double calls_to_repay(const section *in, size_t n);
/* Whether a GPU row was timed beside a CPU row. */
bool has_both_sides(const section *in);
