/* With no GPU, a run still makes one end-to-end call in each memory mode, on the simulator. It is judged, and
 * never timed. */
#pragma once

#include "plan/plan.h"

/* For each of the plan's kernels that has passed on the simulator and would have had such a call. A wrong one
 * fails its check. Returns how many were right. */
size_t rehearse_memory_modes(const plan *p, const run_options *options, check_result checks[]);
