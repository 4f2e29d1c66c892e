/* The lengths of plain arrays that the sweep tries. */
#pragma once

#include "check/scenario.h"

/* The one after n; SIZE_MAX after the last. */
size_t next_length(const variant *v, const call_options *options, size_t n);
