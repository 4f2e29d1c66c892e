/* Every kernel that a VARIANT line registered, validated and in the order of the report's ladder. */
#pragma once

#include "base/error.h"
#include "isa/isa.h"
#include "registry/launch_plan.h"
#include "registry/order.h"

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
    ROLE_INEXACT, /* a library's mode that is known to be less accurate: shown, but never the best of anything
                   */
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
    bool on_gpu;
    int block; /* its own threads a block; 0 on the CPU, and for a peer, which chooses for itself */
    const instruction_set *isa;
    const convention *abi;
    argument_order order;
    launch_plan launch;
    struct kernel_file *file; /* NULL unless it came by --load */
} variant;

/* Fills in v from a declaration. Fails if its VARIANT line is wrong, with words that follow the
 * name of its file. */
bool variant_resolve(variant *v, const isalab_variant *declared, const instruction_set *arch, error *e);

/* Call once, before the rest: adds the kernels that are linked into the program. */
bool registry_open(error *e);
/* Fails likewise if the name is taken. Any variant's index may change. */
bool registry_add(const variant *v, error *e);
/* For another convention or order of arguments; it keeps its name and its index. */
void variant_replace(const variant *v, variant with);
/* NULL if there is none. */
const variant *variant_named(const workload *w, element_type type, const char *name);
size_t variant_count(void);
const variant *variant_at(size_t index);
size_t variant_index(const variant *v);

/* ROLE_COUNT if there is none. */
role role_named(const char *name);

/* Whether it has the option `threads` or is a loaded file that uses OpenMP. It is then called once with the
 * whole problem, on any number of threads. */
bool has_own_threads(const variant *v);

/* Whether the simulator has code for it. */
bool can_be_simulated(const variant *v);

/* Whether the arrays that it is given are on the GPU. */
static inline bool takes_device_arrays(const variant *v) {
    return v->on_gpu && v->launch.form != ON_HOST_POINTERS;
}

static inline bool is_baseline(role r) {
    return r <= ROLE_SIMD;
}

static inline bool is_users(const variant *v) {
    return v->role == ROLE_USER || v->file;
}

static inline bool is_library(role r) {
    return r == ROLE_PEER || r == ROLE_INEXACT;
}

static inline bool is_judged_on(const variant *v, dataset data) {
    return v->role != ROLE_INEXACT || is_exact(data);
}

/* The two sides of `make bench`. */
static inline bool is_contender(role r) {
    return r == ROLE_TUNED || is_library(r);
}

static inline bool is_block_size(long threads) {
    return threads >= 32 && threads <= 1024 && threads % 32 == 0;
}
