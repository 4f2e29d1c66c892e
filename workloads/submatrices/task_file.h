/* The file of --tasks. docs/case-studies.md gives its format. */
#pragma once

#include "base/error.h"
#include "task_set.h"

/* Call task_set_free either way. */
bool task_file_read(task_set *set, const char *path, error *e);
/* Of the numbers alone, so that a file saved in another way is still the same tasks. It is never 0. */
uint32_t tasks_digest(const task_set *set);
