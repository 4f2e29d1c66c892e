/* Synthetic tasks. The lengths of cuts and of the gaps between them are geometric, from 1. A task starts at
 * random where it is expected to fit, and ends early if it meets the edge. */
#pragma once

#include "task_set.h"

typedef struct task_recipe {
    size_t order, tasks, cuts;
    size_t mean_cut, mean_gap; /* with a gap of 0, cuts touch; with a cut of 0, the first fills the matrix */
    size_t most_elements;      /* it ends before the task that would pass this, if not the first; or 0 */
    size_t empty_every;        /* the first task has no cuts, nor has each so many after it; or 0 */
    size_t alike;              /* 1 if every task is the same */
    size_t some_columns;       /* 1 if only the middle third of the columns is chosen */
    size_t seed;
} task_recipe;

/* Each recipe is made once, and its set lasts as long as the process. Not for several threads at once. */
const task_set *tasks_from(const task_recipe *recipe);
