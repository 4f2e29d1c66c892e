/* One journey from inputs on the host to a result on the host, in each memory mode. */
#pragma once

#include "measure/rig.h"

/* How many launches a trip makes, each on one of the workload's shares. */
size_t trip_chunks(const rig *r);

/* Puts the data where a trip must find it. */
void trip_prepare(const rig *r);
/* The kernels are bound to their chunks, with result slots in the same order. */
trial trip_make(const rig *r, gpu_kernel kernels[]);
