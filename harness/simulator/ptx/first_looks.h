/* Plain loads that only prepare an atomic operation. */
#pragma once

#include "simulator/ptx/program.h"

/* A loop around atomicCAS starts from a plain load of its word, and code often tests a word before it calls
 * atomicMax or atomicMin on it. A stale value does no harm, since the operation compares again. So these
 * loads are marked as atomic, and race only with plain stores. */
void mark_first_looks(function *f);
