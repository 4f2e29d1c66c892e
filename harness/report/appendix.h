/* The appendix has every row of a run, in every table and figure. */
#pragma once

#include "report/figures/figures.h"

/* Writes all that follows its title. */
void write_appendix(const page *out, const result_set *s, const figure_list *figures, const char *root);
