/* The sweep for the simulator, which is about a thousand times slower than a GPU. It sees every access, so it
 * needs no array at the edge of a page. The calls that are left share a budget of simulated instructions. */
#pragma once

#include "check/scenario.h"

/* Keeps some of the scenarios, and gives each its `need`. Returns how many. */
size_t shorten_sweep(const variant *v, const call_options *options, scenario all[], size_t count);

/* What a sweep has spent, in instructions of warps. Start from {0}. */
typedef struct {
    double spent[NEED_COUNT];
    double fewest;      /* of any call: what its launch costs, whatever the size */
    double steps, work; /* of the call that had the most work for the reference */
    size_t calls;
} step_budget;

double expected_steps(const step_budget *b, const problem *p);
/* For the first of these scenarios. The others are those still to come. */
bool can_afford(const step_budget *b, const scenario *at, size_t left, const problem *p);
void spend(step_budget *b, const scenario *at, const problem *p, double steps);
