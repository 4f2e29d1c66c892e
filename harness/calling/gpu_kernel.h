/* A GPU kernel, bound to its arrays, its scratch and the place of its result. */
#pragma once

#include "calling/device.h"
#include "calling/kernel.h"

/* Start from {0}; gpu_kernel_release frees the scratch. */
typedef struct {
    runner *runner;
    gpu_launch *launch;
    size_t scratch_bytes, side, result_bytes;
    void *result_slot;           /* NULL unless the workload returns a number */
    element_type type, own_type; /* of that number; and as a host function returns it */
} gpu_kernel;

typedef struct {
    int block;
    size_t side; /* 0 for the kernel's own */
    size_t share, shares;
} launch_form;

/* Points it at one of so many shares of a problem whose arrays it can reach, and gives it scratch and
 * that share's result slot. False if the GPU has no room for the scratch. */
bool gpu_kernel_bind(gpu_kernel *bound, const open_kernel *k, launch_form form, const problem *p,
                     void *const device_arrays[]);
void gpu_kernel_release(gpu_kernel *bound);

/* For the verbs of runner/gpu.h that are about a launch, and have no reply. */
void gpu_kernel_tell(const gpu_kernel *bound, gpu_verb verb);

/* What a launch left as its result, in the workload's type. */
uint64_t gpu_kernel_converted(const gpu_kernel *bound, uint64_t left);
/* Waits for the GPU, and reads what the last launch left as its result. */
uint64_t gpu_kernel_result(const gpu_kernel *bound);
