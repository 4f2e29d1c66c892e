/* Where a GPU cell's data is when its clock starts. */
#pragma once

#include <stdbool.h>

typedef enum {
    HOST,   /* CPU cells */
    DEVICE, /* already on the GPU: the kernel alone */
    /* The rest time an end-to-end call, from inputs on the host to a result on the host. */
    PAGEABLE,
    PINNED,
    STREAMED,
    MAPPED,
    MANAGED,
    MANAGED_PREFETCH,
    MANAGED_ADVISE,
    MEMORY_COUNT
} memory_mode;
extern const char *const memory_names[MEMORY_COUNT];

/* MEMORY_COUNT if there is none. */
memory_mode memory_named(const char *name);

static inline bool is_end_to_end(memory_mode m) {
    return m > DEVICE;
}

static inline bool is_unified(memory_mode m) {
    return m >= MANAGED;
}

/* The parts of an end-to-end call. */
typedef enum { H2D, KERNEL, D2H, PHASE_COUNT } phase;
extern const char *const phase_names[PHASE_COUNT];
enum { MOST_STEPS = 8, LONGEST_STEP_NAME = 31 };
/* Any other name in the column `phase` is a step of the kernel's own. */
bool is_step_name(const char *name);
