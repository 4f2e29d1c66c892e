/* Finds GPU work that is not ordered on gpu->stream. Only that stream is timed, so such a kernel would seem
 * faster than it is, and its answer would be right only by luck. */
#pragma once

#include "check/arena.h"
#include "registry/gpu_kernel.h"

/* Launches the kernel once, and waits for the whole GPU. Its outputs must not change while the stream is held
 * back, nor after the stream has finished. A launcher that waits for the stream is never blamed for that. */
void launch_and_watch_streams(gpu_kernel *k, const arena *a, const problem *p, fault *stray);
