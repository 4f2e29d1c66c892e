/* Judges, from a runner's report of a shielded call, whether a kernel kept its calling convention. */
#pragma once

#include "calling/arguments.h"
#include "runner/shield.h"

bool convention_was_kept(const variant *v, const arguments *a, const call_report *r, fault *f);

/* The register for the result, if the call left that as it found it; or "". */
text unset_result(const variant *v, const arguments *a, const call_report *r);
