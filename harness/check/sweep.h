#pragma once

#include "check/check.h"

/* Calls one loaded kernel at many lengths and alignments, shortest first, and stops at its first fault.
 * Only a worker may call this. */
verdict sweep(const variant *v, const call_options *options, text *reason);
