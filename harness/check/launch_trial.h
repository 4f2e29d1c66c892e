/* Finds how a function of CUDA coursework expects to be called, by trying the likely ways. */
#pragma once

#include "check/sweep.h"

/* Sets v's order of arguments to one of these; and a host function's kind of pointer, or a bare kernel's
 * block and grid. Returns the options for further trials, which are on the simulator if that can run the
 * function. */
call_options find_launch(variant *v, const call_options *options, const order_list *orders);
