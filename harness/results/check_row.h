/* A kernel's verdicts as CSV, for check --csv and grades.csv. docs/coursework.md describes the columns. */
#pragma once

#include "check/check.h"
#include <stdio.h>

#define CHECK_ROW_COLUMNS                                                                                    \
    "path,workload,type,variant,verdict,build,answer,tails,n_zero,alignment,bounds,convention,races,"        \
    "warning,"                                                                                               \
    "reason"

/* `keys` are the first four. The last field ends the line if `is_last`. */
void write_check_row_fields(FILE *out, const char *const keys[4], bool built, const check_result *result,
                            bool is_last);
