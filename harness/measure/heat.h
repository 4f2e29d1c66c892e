/* A heat is the cells of a group that run on the same processors: one thread count, or the GPU. They share
 * one set of arrays and take turns, so their runs can be compared in pairs. */
#pragma once

#include "measure/group.h"

/* Gives a verdict to each pending cell with this many threads (0: the GPU). The heat is this share of its
 * group's progress, from that point on. Only a worker may call this. */
void heat_run(const group *g, const run_options *options, outcome outcomes[], int threads,
              double progress_from, double progress_share);
