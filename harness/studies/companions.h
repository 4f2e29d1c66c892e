/* A study that weighs transfers sets every workload on one roofline, so they must be measured on one machine.
 * Its companions are those that the run would otherwise lack: a group each, of their tuned kernels. */
#pragma once

#include "plan/plan.h"

/* Adds their groups at the end, and chooses their kernels. A run that names its sizes gets none. */
bool add_companions(plan *p, const run_options *options, bool chosen[], error *e);
