/* One call's steps, joined with the instructions at their addresses. */
#pragma once

#include "calling/kernel.h"
#include "isa/host.h"
#include "results/profile.h"

/* An instruction that was run. */
typedef struct {
    uintptr_t pc;
    listing_line line; /* its place is still the whole path */
    instruction decoded;
    size_t on_chain;     /* how many of its executions were, */
    size_t after_itself; /* and how many of those waited only for its own last one */
    bool is_hot;
    bool is_own; /* it is in the kernel's own object, and not in a library */
} site;

typedef struct {
    const open_kernel *kernel;
    traced_step *steps;
    size_t step_count;
    bool is_whole;
    site *sites; /* by address */
    size_t site_count;
    site **by_step;
    size_t iterations; /* of the hot loop */
    text own_object;
} trace;

/* As kernel_open, for calls on one thread that are to be followed. */
bool open_to_follow(open_kernel *k, const variant *v, text *note);
/* With no steps if the call could not be followed. Call trace_free either way. */
trace trace_call(const open_kernel *k, const argument_list *list, following what);
static inline following first_steps(size_t most) {
    return (following){.windows = 1, .steps_a_window = most};
}
/* Fills in the sites' instructions, and with `places` their source lines. False, with objdump's complaint, if
 * the hot loop's are not all known. */
bool trace_decode(trace *t, bool places, text *why);
void trace_free(trace *t);

/* In bits, among the decoded instructions of the hot loop; 0 for scalar code. */
int widest_hot_vector(const trace *t);
/* NULL if it was not run. */
site *site_at(const trace *t, uintptr_t pc);
static inline site *site_of(const trace *t, size_t step) {
    return t->by_step[step];
}
/* What a step loads from or stores to. */
uint64_t address_in(const traced_step *step, const instruction *in);

/* chain.c: the cycles of the longest chain of dependent instructions. Sets each site's on_chain. */
double longest_chain(const trace *t, const double latencies[OPERATION_COUNT]);
/* Whether the address of this load mostly comes from what it loaded the time before. */
bool follows_itself(const trace *t, const site *load);
