/* What the judge tells the simulator before a call, and what it makes of the report afterwards. */
#pragma once

#include "check/attempt.h"

/* The kernel has been bound. */
void brief_simulator(const tester *t, const problem *p);
/* Adds the findings to `seen`. Returns whether there is an answer to judge. */
bool hear_simulator(tester *t, attempt_record *seen);
/* What a call may take beyond its usual limit. A count of steps stops a kernel, but not its host code. */
double simulator_seconds(const problem *p);

/* For calls outside a sweep, whose arrays have no names. The second gives "" if nothing was found. */
void start_hearing(runner *r);
text first_finding(runner *r);
