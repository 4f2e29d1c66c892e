/* The sets of tasks that the sweep tries. */
#pragma once

#include "task_recipe.h"

enum { EDGE_DRAWS = 23, DRAWS = EDGE_DRAWS + 40 };

/* Draws count from 1. Draw 0 is short tasks in a small matrix, with at most n elements unless it has one. */
task_recipe draw_at(size_t draw, size_t n, uint32_t seed);
