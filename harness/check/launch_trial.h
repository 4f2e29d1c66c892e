/* Finds how a function of CUDA coursework expects to be called, by trying the likely ways. */
#pragma once

#include "check/sweep.h"

/* Sets a host function's kind of pointer, or a bare kernel's block and a grid that is sure to cover the
 * problem. It tries these orders of the arguments, and may leave v with any of them. Returns the
 * options for further trials, which are on the simulator if that can run the function. */
call_options find_launch(variant *v, const call_options *options, const order_list *orders);
/* Once the order is settled: narrows each axis of the grid to the one dimension that it needs. */
void narrow_grid(variant *v, const call_options *options);
