/* Experiments on a kernel, each in a worker of its own. */
#pragma once

#include "check/sweep.h"

/* With only that call, or if it is NULL the whole sweep. The result is for the caller to give to shared_free.
 */
sweep *experiment(const variant *v, call_options options, const scenario *only, register_set zeroed);
/* How that call goes, from worst to best; and whether its answer is right. */
typedef enum { IS_NOT_KNOWN, HANGS, CRASHES, IS_WRONG, IS_RIGHT } conduct;
conduct conduct_in(const variant *v, const call_options *options, scenario at, register_set zeroed);
bool answers(const variant *v, const call_options *options, scenario at, register_set zeroed);
