/* The sets of tasks that the sweep tries. */
#pragma once

#include "workloads/task_recipe.h"

/* The sides of cache block that it forces on a kernel which has them, so that small matrices have several. */
enum { SMALLEST_SIDE = 32, ODD_SIDE = 75 };

size_t draw_count(void);
/* Draws count from 1. Draw 0 is short tasks in a small matrix, with at most n elements unless it has one. */
task_recipe draw_at(size_t draw, size_t n, uint32_t seed);
