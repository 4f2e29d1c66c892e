/* The sweep for the simulator, which is about a thousand times slower than a GPU. It sees every access, so it
 * needs no array at the edge of a page. The calls that are left share a budget of simulated instructions. */
#pragma once

#include "check/scenario.h"

/* Keeps some of the scenarios, and gives each its `need`. Returns how many. */
size_t shorten_sweep(const variant *v, const call_options *options, scenario all[], size_t count);

/* What a sweep has spent, in steps: a step is one instruction of a warp. Start from {0}. */
typedef struct {
    bool is_small; /* it gets a tenth of the usual budget */
    double spent[NEED_COUNT];
    double fewest;      /* of any call: what its launch costs, whatever the size */
    double steps, work; /* of the call that had the most work for the reference */
    size_t calls;
} step_budget;

/* The most steps that the first of these scenarios may take: 0 if it is to be left out, and infinite if it
 * must be made. The others are those still to come. */
double steps_allowed(const step_budget *b, const scenario *at, size_t left, const problem *p);
void spend(step_budget *b, const scenario *at, const problem *p, double steps);
