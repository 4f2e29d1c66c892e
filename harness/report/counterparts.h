/* Finds in one run what is in another. */
#pragma once

#include "statistics/result_set.h"

/* The like of another run's section, or of its row; NULL if this run has none. */
const section *same_section(const result_set *s, const section *like);
const series *same_row(const result_set *s, const section *like, const series *line);
text hardware_of(const result_set *s);
