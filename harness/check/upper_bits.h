/* Finds a kernel that reads more of an argument than the caller gave it. */
#pragma once

#include "check/sweep.h"

/* If that spoils calls of the sweep, it is a fault of the convention, whatever it led to. The sweep is then
 * made again without that garbage, as `options` from now on say, so that it shows only the other faults. */
void separate_upper_bits(sweep *s, call_options *options);
