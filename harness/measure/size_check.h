/* Untimed calls at a measured size, on what the timed calls lack: an odd length, misaligned arrays, and other
 * kinds of data. The sweep has those only on short arrays, and a kernel may have another path for
 * long ones. */
#pragma once

#include "measure/turn.h"

/* Fails the candidates that are wrong. It has arrays of its own, so call it once the batch's are closed. */
void check_at_size(const batch *b, const outcome outcomes[], double batch_seconds);
