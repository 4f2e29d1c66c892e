/* Which rounds were disturbed, by the rule of docs/method.md. It treats all cells alike. */
#pragma once

#include "measure/sample.h"

/* The longest cycle of slow calls that is recognised. */
enum { LONGEST_PERIOD = 10 };

/* Stalls that add less than this share to a cell's mean are not worth measuring again for. */
#define STALLS_THAT_MATTER 0.02

typedef struct {
    sample *runs;  /* one for each round, in the order of measuring */
    bool periodic; /* its kernel is slow at fixed intervals of its own calls */
    double limit;  /* a run that takes longer has stalled */
} cell_history;

/* Sets each run's `stall` and each cell's `periodic` and `limit`. Returns whether more rounds are wanted:
 * because too few are undisturbed, or to see whether a stall that would change a mean comes again. */
bool find_stalls(cell_history cells[], size_t cell_count, size_t rounds, size_t wanted);

/* Fills `order` with the rounds, from 0: first the `wanted` least disturbed, the earlier among equals, and
 * then the rest. Each part is in the order of measuring. */
void choose_rounds(const cell_history cells[], size_t cell_count, size_t rounds, size_t wanted,
                   size_t order[]);

/* The most rounds that may be measured for so many runs. */
size_t most_rounds(size_t runs);
