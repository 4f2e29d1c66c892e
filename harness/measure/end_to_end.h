/* One journey from inputs on the host to a result on the host, in each memory mode. */
#pragma once

#include "measure/runner.h"

/* How many launches an end-to-end call makes, each on one of the workload's shares. */
size_t end_to_end_chunks(const runner *r);

/* Puts the data where an end-to-end call must find it. */
void end_to_end_prepare(const runner *r);
/* The kernels are bound to their chunks, with result slots in the same order. */
trial end_to_end_make(const runner *r, gpu_kernel kernels[]);
