/* A unit such as AMX may run at its full rate in some rounds, and be slowed in others. A kernel on it then
 * has two speeds, and a figure over all of its rounds would be neither. */
#pragma once

#include "statistics/result_set.h"

typedef struct {
    size_t rounds;
    double gop_per_s, bare_gop_per_s; /* the medians, of the kernel and of its unit alone */
    ratio over_peer;                  /* paired; its value is NaN if there are no such rounds */
} unit_state;

/* A round is at the full rate if the unit alone was at least twice as fast as the best peer usually is. On
 * Emerald Rapids, it is about 2.5 times as fast, or else about 1.3 times. */
unit_state state_of_unit(const section *in, const series *line, const point *p, bool is_at_full_rate);
