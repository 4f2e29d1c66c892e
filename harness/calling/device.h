/* The judge's way to a runner's GPU. */
#pragma once

#include "calling/runner.h"
#include "runner/gpu.h"

/* The first waits for the command's reply, and the second does not. */
gpu_reply gpu_ask(runner *r, gpu_command command);
void gpu_tell(runner *r, gpu_command command);

/* Copies between the judge's own memory and a runner's. The verb is GPU_COPY, or HOST_COPY for its host
 * memory. */
void copy_to_runner(runner *r, gpu_verb verb, void *theirs, const void *own, size_t bytes);
void copy_from_runner(runner *r, gpu_verb verb, void *own, const void *theirs, size_t bytes);

/* Waits for the GPU. If anything has failed on it, the worker is abandoned. Returns whether it was throttled,
 * if that is asked. */
bool gpu_wait_or_abandon(runner *r, bool asks_about_throttling);
