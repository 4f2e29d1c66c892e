/* Calls that a batch's candidates make on another problem than the one that is timed. */
#pragma once

#include "measure/turn.h"

/* A batch with no candidates, and a workspace for p that is yet to be opened: on the CPU, or with the data on
 * the GPU. */
batch batch_beside(const batch *b, problem p);

/* One judged call there. Returns its seconds, or 0 if the kernel does not take the problem. The candidate's
 * outcome changes only if it fails. */
double call_aside(batch *aside, const candidate *timed);
