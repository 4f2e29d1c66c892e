/* Every kernel that a VARIANT line registered, validated and in the order of the report's ladder. */
#pragma once

#include "base/error.h"
#include "workloads/workload.h"
#include <isalab/variant.h>

/* The first four are the baselines. */
typedef enum {
    ROLE_DEBUG,
    ROLE_C,
    ROLE_SCALAR,
    ROLE_SIMD,
    ROLE_STEP,
    ROLE_GPU,
    ROLE_TUNED,
    ROLE_PEER,
    ROLE_USER,
    ROLE_COUNT
} role;
enum { BASELINE_COUNT = ROLE_SIMD + 1 };
extern const char *const role_names[ROLE_COUNT];

typedef struct {
    const isalab_variant *declared;
    const char *name;
    const workload *workload;
    element_type type;
    role role;
    bool on_gpu, win64;
    int block; /* its own threads a block; 0 on the CPU, and for a peer, which chooses for itself */
} variant;

/* Call once, before variant_at. Fails if a VARIANT line is wrong. */
bool registry_open(error *e);
size_t variant_count(void);
const variant *variant_at(size_t index);
size_t variant_index(const variant *v);

/* ROLE_COUNT if there is none. */
role role_named(const char *name);

static inline bool is_baseline(role r) {
    return r <= ROLE_SIMD;
}

static inline bool is_block_size(long threads) {
    return threads >= 32 && threads <= 1024 && threads % 32 == 0;
}
