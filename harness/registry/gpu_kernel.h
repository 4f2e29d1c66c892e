/* A GPU kernel, bound to its arrays, its scratch and the place of its result. */
#pragma once

#include "registry/call.h"

/* Start from {0}; gpu_kernel_release frees the scratch. */
typedef struct {
    const variant *variant;
    isalab_gpu context;
    arguments arguments;
    size_t n;            /* the size of its share */
    void *result;        /* NULL if the workload returns nothing */
    size_t struct_bytes; /* 0 unless it returns a struct */
} gpu_kernel;

typedef struct {
    int block;
    size_t side; /* 0 for the kernel's own */
} launch_form;

/* Points k at one of so many shares of a problem whose arrays the GPU can reach, and gives it scratch and
 * that share's result slot. k must not move afterwards. */
bool gpu_kernel_bind(gpu_kernel *k, const variant *v, launch_form form, const problem *p,
                     void *const device_arrays[], size_t share, size_t shares);
void gpu_kernel_release(gpu_kernel *k);

/* Each takes a gpu_kernel, queues its work and returns a CUDA status: see gpu_time. */
int gpu_kernel_prepare(void *k);
int gpu_kernel_launch(void *k);

/* Waits for the GPU, and reads what the last launch left as its result. */
uint64_t gpu_kernel_result(const gpu_kernel *k);
