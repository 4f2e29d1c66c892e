/* How wide a CPU kernel's vectors are, without the rest of its profile. */
#pragma once

#include "check/scenario.h"

enum { UNKNOWN_WIDTH = -1 };

/* The bits of the widest vector in its hot loop, as it is seen to run; 0 for scalar code. */
int vector_bits_of(const variant *v, const call_options *options);
