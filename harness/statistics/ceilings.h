/* What a cell's rate is set against: the ceiling of its memory, or of its link to the GPU. */
#pragma once

#include "statistics/result_set.h"

/* In GB/s: the GPU's rated bandwidth, or what was measured of the link or the CPU. 0 if unknown. */
double ceiling_of(const section *in, const series *line, const point *p);
/* Paired, where the ceiling was measured in the cell's own rounds. Otherwise it is `gb_per_s` over the
 * ceiling, without an interval. Its value is NaN if the ceiling is unknown. */
ratio share_of_ceiling(const section *in, const series *line, const point *p, double gb_per_s);
bool is_above_ceiling(const section *in, const series *line, const point *p);
