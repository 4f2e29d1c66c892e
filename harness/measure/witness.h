/* A loaded kernel is timed in its runner, whose clock it could tamper with. So the judge reads its own clock
 * around each request. That cannot time a short call, but it gives a bound: the kernel took no longer than
 * the judge waited. */
#pragma once

#include "measure/turn.h"

/* After a request in which so many calls were made, of which the runner says that the timed ones began at
 * `start` and took `seconds`. A start of 0 is not known. It sets the fault if that lies outside the judge's
 * wait. For a built-in kernel it does nothing. */
void witness_turn(candidate *who, size_t calls, double start, double seconds, fault *f);

/* After the rounds: takes the times from each loaded kernel that the judge has never seen to be about that
 * fast. */
void confirm_times(batch *b);
