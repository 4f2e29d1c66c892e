/* The one place where kernels are called. */
#pragma once

#include "registry/registry.h"

typedef struct {
    uintptr_t word[MAX_ARGUMENTS];
} arguments;

/* Whether v can run here: CPU flags, card and library. `note` gets the reason if not, and otherwise the
 * library's version, if it has one. This may start CUDA or OpenBLAS, so only a worker may call it. */
bool kernel_load(const variant *v, text *note);

arguments cpu_arguments(const problem *p, span s);
/* What the kernel returned, or 0 if the workload returns nothing. */
double cpu_call(const variant *v, const arguments *a);

/* A GPU kernel with its context. Start from {0}; gpu_kernel_release frees the scratch. */
typedef struct {
    const variant *variant;
    isalab_gpu context;
    arguments arguments;
} gpu_kernel;

/* Points k at a problem whose arrays are on the card, and gives it scratch. k must not move afterwards. */
bool gpu_kernel_bind(gpu_kernel *k, const variant *v, int block, const problem *p,
                     void *const device_arrays[]);
void gpu_kernel_release(gpu_kernel *k);

/* Each takes a gpu_kernel, queues its work and returns a CUDA status: see gpu_time. */
int gpu_kernel_prepare(void *k);
int gpu_kernel_launch(void *k);

/* Waits for the card, and reads what the last launch left as its result. */
double gpu_kernel_result(const gpu_kernel *k);
