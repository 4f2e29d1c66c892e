/* Lays out a kernel's arguments in its own order and convention, for a runner to load. */
#pragma once

#include "registry/registry.h"
#include "runner/arguments.h"

typedef struct {
    argument_list list;
    element_type types[MAX_ARGUMENTS]; /* U64 for a pointer */
    const char *names[MAX_ARGUMENTS];
    uint64_t made[MAX_PARAMETERS + KEPT_WORDS]; /* by the workload, in its order, with what they point to */
    element_type result_type;                   /* as the kernel itself declares it */
    const convention *abi;
    size_t integers, floats; /* how many of each have been placed */
} arguments;

/* For a span of these arrays, whose addresses are the runner's. */
void arrange_arguments(arguments *a, const variant *v, const problem *p, void *const arrays[], span s);
/* After that, for the GPU: where the result goes, which may be NULL, and then the isalab_gpu. */
void add_launch_arguments(arguments *a, void *result);
/* Or for the shield: garbage above each narrow argument, unless its register is among those that are zeroed.
 */
void add_garbage(arguments *a, const variant *v, register_set zeroed);

/* Only the places and types of the arguments of a CPU kernel. */
void locate_arguments(arguments *a, const variant *v);
/* "edi", "xmm0" or "[rsp + 8]" */
text argument_place(const arguments *a, const variant *v, size_t number);
/* An argument's register; or for one on the stack, the stack pointer. */
int register_of_argument(const arguments *a, const variant *v, size_t number);

/* What a kernel returned, in the workload's type. Bits beyond that type are garbage. */
uint64_t result_of_call(const variant *v, const arguments *a, uint64_t returned);

static inline element_type result_type_of(const variant *v) {
    return resolved(v->workload->result.type, v->type);
}
