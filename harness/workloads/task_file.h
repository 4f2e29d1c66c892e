/* The file of --tasks. docs/submatrices.md is its format. */
#pragma once

#include "base/error.h"
#include "workloads/task_set.h"

/* Call task_set_free either way. */
bool task_file_read(task_set *set, const char *path, error *e);
