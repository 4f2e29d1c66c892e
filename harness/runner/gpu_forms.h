/* The forms that CUDA code comes in, and how a runner calls each. */
#pragma once

#include "runner/arguments.h"
#include "simulator/simulator.h"

typedef enum {
    A_LAUNCHER,    /* the function of a VARIANT line */
    A_BARE_KERNEL, /* a __global__ function */
    /* The rest are host functions, which launch kernels as they see fit. */
    ON_DEVICE_POINTERS,
    ON_HOST_POINTERS
} gpu_form;

static inline bool is_host_function(gpu_form form) {
    return form >= ON_DEVICE_POINTERS;
}

enum { MOST_DIMENSIONS = 16 };

/* All that a call needs but its arguments. */
typedef struct {
    gpu_form form;
    launch_shape shape; /* of a bare kernel, unless its library has one from --launch */
    bool is_cooperative;
    size_t n, dimensions[MOST_DIMENSIONS];
    void *result; /* on the GPU; NULL if the workload returns nothing */
    size_t result_bytes;
    struct cleared_output {
        void *start;
        size_t bytes;
    } cleared[MAX_ARGUMENTS]; /* what is set to 0 before each call, beside the result */
    bool returns_to_host; /* a host function gives its number to the caller, and does not store it there */
} gpu_call;

/* When a host function was called and how long it took, by the host's clock; and its kernels' own time. */
typedef struct {
    bool times_kernels; /* the caller sets this */
    double start, seconds, kernel_seconds;
} host_timing;

/* Queues the work of a launcher or a bare kernel, or does all that of a host function. Returns a CUDA status.
 */
int call_gpu_code(isalab_function *entry, const gpu_call *call, ready_arguments *a, host_timing *timing);
/* Runs code of a kernel's file. On the simulator, a finding may end it early. */
void run_watched(void (*code)(void *), void *argument);
