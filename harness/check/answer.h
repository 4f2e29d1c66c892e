/* Whether a kernel's answer is right: the one judgement behind both `check` and `run`. */
#pragma once

#include "workloads/workload.h"

/* Outputs hold this byte before a verified call, so a kernel that does nothing cannot pass. */
enum { POISON = 0xA5 };

/* True also for a workload that returns no value. */
bool result_is_right(const problem *p, double result, text *why);
