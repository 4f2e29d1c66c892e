/* A batch is the cells of a group that run in the same way: on one number of threads or in one memory mode,
 * and in place or not. They share one set of arrays and take turns, so their runs can be paired. */
#pragma once

#include "measure/outcome.h"

/* `pinned` and `streamed` use the same memory, and so can take turns too. */
static inline memory_mode memory_of_batch(const cell *c) {
    return c->memory == STREAMED ? PINNED : c->memory;
}

/* A loaded GPU kernel's arrays are in its own runner's CUDA context, which no other kernel can reach. */
static inline bool share_a_batch(const cell *a, const cell *b) {
    return a->threads == b->threads && a->in_place == b->in_place &&
           memory_of_batch(a) == memory_of_batch(b) &&
           (a->threads || a->variant == b->variant || !(a->variant->file || b->variant->file));
}

/* Gives a verdict to each pending cell that shares a batch with `like`. The batch is this share of its
 * group's progress, from that point on. Only a worker may call this. */
void batch_run(const group *g, const run_options *options, outcome outcomes[], const cell *like,
               double progress_from, double progress_share);
