/* How far the same figures differ over several runs. */
#pragma once

#include "statistics/result_set.h"

/* Writes root/spread.md, and its summary on standard output. */
bool write_spread(const result_set runs[], size_t count, const char *root, error *e);
