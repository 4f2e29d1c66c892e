/* What every call of the runtime shares: one caller at a time, the last error, and the caller's source line.
 */
#pragma once

#include "simulator/checks/findings.h"
#include <cuda_runtime_api.h>

/* The first statement of a call that touches the simulator's state. */
#define ENTER __attribute__((unused, cleanup(leave_runtime))) const int entered = enter_runtime()
int enter_runtime(void);
void leave_runtime(const int *entered);
/* After a finding has ended a call from inside. */
void abandon_runtime(void);

/* Keeps the status for cudaGetLastError, unless it is success, and returns it. */
cudaError_t with_status(cudaError_t status);

/* ", at hw.cu:40": the line of the user's host code that is running, or else "". The address, if it is not
 * NULL, is tried first. */
text host_place(const void *return_address);

/* The runner's setting, or the default one. */
extern simulator_setting setting;
/* Whether there is a runner, and whether it is in simulator_call. Its own copies, outside that, are of memory
 * that may well be unset. */
extern bool is_hosted, is_in_hosted_call;
/* The array of that setting which is at the address, or just before it; NULL if there is none. */
const named_array *named_array_at(const void *address);

/* The build makes a weak function that calls this for each one that CUDA's headers declare. */
_Noreturn void lack_function(const char *name);
