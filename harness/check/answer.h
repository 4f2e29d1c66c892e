/* Whether a kernel's answer is right: the one judgement behind both `check` and `run`. */
#pragma once

#include "workload/workload.h"

/* True also for a workload that returns no value. */
bool result_is_right(const problem *p, uint64_t result, text *why);
