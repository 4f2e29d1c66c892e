/* Calls a kernel directly. shield.h also checks the calling convention, and gpu_kernel.h launches on a GPU.
 */
#pragma once

#include "isa/arguments.h"
#include "registry/registry.h"

typedef struct {
    argument_list list;
    element_type types[MAX_ARGUMENTS]; /* U64 for a pointer */
    const char *names[MAX_ARGUMENTS];
    uint64_t made[MAX_PARAMETERS + KEPT_WORDS]; /* by the workload, in its order, with what they point to */
    element_type result_type;                   /* as the kernel itself declares it */
    /* For a kernel that returns its result through a pointer: the eight bytes that it points to, with room
     * after them for a store that is too wide. */
    bool has_result_pointer;
    uint64_t result, past_result[8];
} arguments;

/* Whether v can run here: CPU flags, GPU and library. `note` gets the reason if not, and otherwise the
 * library's version, if it has one. This may start CUDA or OpenBLAS, so only a worker may call it. */
bool kernel_load(const variant *v, text *note);

/* Whether it has the option `threads` or is a loaded file that uses OpenMP. It is then called once with the
 * whole problem, on any number of threads. */
bool has_own_threads(const variant *v);
/* Calls that option, if it has it. NULL, or why it cannot use that many. */
const char *kernel_use_threads(const variant *v, int count);

/* False if the workload, or v's option `takes` or `largest`, refuses the problem. After kernel_load. */
bool kernel_takes(const variant *v, const problem *p, text *why);

/* For a span of these arrays, in v's own order. `result` is for a kernel that returns a number
 * through a pointer. */
void arrange_arguments(arguments *a, const variant *v, const problem *p, void *const arrays[], span s,
                       uintptr_t result);
/* Only the places and types of the arguments of a CPU kernel. */
void locate_arguments(arguments *a, const variant *v);
/* "edi", "xmm0" or "[rsp + 8]" */
text argument_place(const arguments *a, size_t number);
/* As arrange_arguments, for the problem's own arrays. `a` must not move afterwards. */
void cpu_arguments(arguments *a, const variant *v, const problem *p, span s);
/* What the kernel returned, if the workload returns anything. Bits beyond the result's type are garbage. */
uint64_t cpu_call(const variant *v, arguments *a);
/* The same, after a call that left `returned` in the register for a result. */
uint64_t result_of_call(const variant *v, const arguments *a, uint64_t returned);

static inline element_type result_type_of(const variant *v) {
    return resolved(v->workload->result.type, v->type);
}
