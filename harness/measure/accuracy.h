/* The error of a kernel's outputs against more precise arithmetic, on each kind of data. */
#pragma once

#include "measure/turn.h"

/* For a workload that has DATA_WIDE. `outcomes` are those of the whole group. */
void measure_errors(batch *b, const outcome outcomes[]);
