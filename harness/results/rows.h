/* Writes the rows of a results folder. */
#pragma once

#include "measure/outcome.h"
#include "results/format.h"
#include <stdio.h>

void write_variant_row(FILE *out, const char *machine, const variant *v, const check_result *check);
/* For checks.csv. A sweep has no size and no group. */
void write_sweep_row(FILE *out, const char *machine, const variant *v, const check_result *check);
void write_check_row(FILE *out, const char *machine, const group *g, const cell *c, const outcome *o);
void write_sample_rows(FILE *out, const char *machine, const group *g, const cell *c, const outcome *o,
                       size_t runs);
