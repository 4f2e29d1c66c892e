/* The instructions that work out one register from others, for all 32 lanes at once. */
#pragma once

#include "simulator/machine/state.h"

/* Decodes the function, unless that has been done, and sets `compute` in each such instruction. */
void prepare_function(module *m, function *f);
