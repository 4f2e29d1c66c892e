/* The lengths of plain arrays that the sweep tries. */
#pragma once

#include "check/scenario.h"

/* Every length up to EVERY_UP_TO, and then those around each likely size of a tile. Up to THOROUGH_UP_TO,
 * each array takes every alignment; longer ones, which reach the paths kept for large arrays, take a few. */
enum { EVERY_UP_TO = 300, THOROUGH_UP_TO = (1 << 16) + 1, LONG = 1 << 20, LONGEST = LONG + 7 };

/* The one after n; SIZE_MAX after the last. */
size_t next_length(const variant *v, const call_options *options, size_t n);
