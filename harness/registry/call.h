/* Calls kernels as a compiler would. shield.h calls them with suspicion. */
#pragma once

#include "registry/registry.h"

typedef struct {
    uintptr_t word[MAX_ARGUMENTS];
    size_t count;
    uintptr_t made[MAX_ARGUMENTS + KEPT_WORDS]; /* by the workload, in its order, with what they point to */
    bool ends_in_vector; /* one more argument is a float, in the first vector register: */
    double in_vector;    /* its bits */
    /* For a kernel that returns its result through a pointer: which word that is, or else NOWHERE; and the
     * eight bytes that it points to, with room after them for a store that is too wide. */
    size_t result_at;
    uint64_t result, past_result[8];
} arguments;
enum { NOWHERE = MAX_ARGUMENTS };

/* Whether v can run here: CPU flags, card and library. `note` gets the reason if not, and otherwise the
 * library's version, if it has one. This may start CUDA or OpenBLAS, so only a worker may call it. */
bool kernel_load(const variant *v, text *note);

/* False if v's `takes` option refuses the problem's shape. After kernel_load. */
bool kernel_takes(const variant *v, const problem *p);
#define NOT_ITS_SHAPE "it cannot take such a shape"

/* In v's own order. `a` must not move afterwards. */
void cpu_arguments(arguments *a, const variant *v, const problem *p, span s);
/* What the kernel returned, or 0 if the workload returns nothing. */
double cpu_call(const variant *v, arguments *a);

/* A GPU kernel with its context. Start from {0}; gpu_kernel_release frees the scratch. */
typedef struct {
    const variant *variant;
    isalab_gpu context;
    arguments arguments;
    size_t n;
    void *result; /* NULL if the workload returns nothing */
} gpu_kernel;

typedef struct {
    int block;
    size_t side; /* 0 for the kernel's own */
} launch_form;

/* Points k at one of so many shares of a problem whose arrays the card can reach, and gives it scratch and
 * that share's result slot. k must not move afterwards. */
bool gpu_kernel_bind(gpu_kernel *k, const variant *v, launch_form form, const problem *p,
                     void *const device_arrays[], size_t share, size_t shares);
void gpu_kernel_release(gpu_kernel *k);

/* Each takes a gpu_kernel, queues its work and returns a CUDA status: see gpu_time. */
int gpu_kernel_prepare(void *k);
int gpu_kernel_launch(void *k);

/* Waits for the card, and reads what the last launch left as its result. */
double gpu_kernel_result(const gpu_kernel *k);
