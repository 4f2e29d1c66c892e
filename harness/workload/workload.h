/* What the harness knows of a workload: its signature, and the hooks that make its problems and judge their
 * answers. reference/ fills one in from a C function. Those that a prototype cannot describe fill in their
 * own, each in a folder of workloads/. */
#pragma once

#include "isa/host.h" /* for VECTORISED */
#include "workload/catalogue.h"
#include "workload/hooks.h"

typedef struct workload {
    const char *name;
    const char *about;
    const char *const *cases; /* ends with NULL */
    unsigned types;           /* a bit for each element_type that it takes */
    bool is_users;            /* it came by --reference */

    const char *declaration;                  /* its prototype in C; NULL if it has none */
    parameter parameters[MAX_PARAMETERS + 1]; /* ends with a NULL name */
    array_info arrays[MAX_ARRAYS + 1];        /* likewise; first those that are parameters, in order */
    result_kind returns;
    parameter result;
    dimension_rule dimensions[ISALAB_MAX_RANK];
    size_t rank;
    isalab_shape plain;  /* a short problem with no tail, or the fixed size; of rank 0 for WHOLE elements */
    bool works_in_place; /* the first array, an input, may be the second, an output */
    const char *hint;    /* the argument that may change a CPU kernel's path but not its answer, or NULL */

    const char *inputs;   /* what the timed arrays hold, for the report; may be NULL */
    unsigned datasets;    /* a bit for each that it has beside DATA_EXACT */
    dataset timed_data;   /* that of the timed runs */
    size_t telling_draws; /* of DATA_DRAWN, the first so many are chosen to find most in few calls */

    const problem_hooks *problems;
    const call_hooks *calls;
    const answer_hooks *answers;
    void *own; /* for those hooks */
} workload;

void workload_register(const workload *w);
#define WORKLOAD(descriptor)                                                                                 \
    __attribute__((constructor)) static void register_##descriptor(void) {                                   \
        workload_register(&(descriptor));                                                                    \
    }
/* For --reference, which stands alone. */
void workloads_forget(void);

/* Call this before making any of its problems. It may be called again. */
bool workload_open(const workload *w, error *e);

/* In order; NULL past the last. */
const workload *workload_at(size_t index);
const workload *workload_named(const char *name);
/* Below 0 if a comes first. */
int compare_workloads(const workload *a, const workload *b);
/* "dot, copy" */
text workload_names(void);

bool takes_type(const workload *w, element_type type);
element_type first_type(const workload *w);
/* Whether, in this type, any array or scalar or the result is a float. */
bool has_floats(const workload *w, element_type type);
bool has_dataset(const workload *w, element_type type, dataset data);
/* The data of the first call at a size. It is exact, unless the call would then do only a part of its work.
 */
static inline dataset first_data(const workload *w) {
    return w->timed_data == DATA_TIMED ? DATA_TIMED : DATA_EXACT;
}
size_t parameter_count(const workload *w);
size_t array_count(const workload *w);
/* Without those that only hold what an output is reset to, which come last. */
size_t kernel_array_count(const workload *w);
/* Which array the parameter with this number is. */
size_t array_of_parameter(const workload *w, size_t number);
bool writes_arrays(const workload *w);
/* The array that stands for the struct which a kernel returns; MAX_ARRAYS if it returns none. */
size_t result_array(const workload *w);
/* Whether it has only one problem. */
bool has_fixed_size(const workload *w);
/* Whether its cases are laid out from a shape. A reference's shape is only its dimensions. */
bool has_shaped_cases(const workload *w);
/* If not, why, in words that follow the case's name. */
bool shape_fits(const workload *w, const char *case_name, const isalab_shape *shape, text *why);
/* All zeros if the workload makes no estimates. */
cost cost_of(const problem *p);
