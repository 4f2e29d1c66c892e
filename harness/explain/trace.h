/* One call's steps, joined with the instructions that objdump shows at their addresses. */
#pragma once

#include "calling/kernel.h"
#include "results/profile.h"

/* An instruction that was run. */
typedef struct {
    uintptr_t pc;
    listing_line line; /* its place is still the whole path */
    instruction decoded;
    size_t on_chain; /* how many of its executions were */
    bool is_hot;
} site;

typedef struct {
    const open_kernel *kernel;
    traced_step *steps;
    size_t step_count;
    bool is_whole;
    site *sites; /* by address */
    size_t site_count;
    size_t iterations; /* of the hot loop */
} trace;

/* As kernel_open, for calls on one thread that are to be followed. */
bool open_to_follow(open_kernel *k, const variant *v, text *note);
/* With no steps if the call could not be followed. Call trace_free either way. */
trace trace_call(const open_kernel *k, const argument_list *list, size_t most_steps);
/* Fills in the sites' instructions, and with `places` their source lines. False, with objdump's complaint, if
 * the hot loop's are not all known. */
bool trace_decode(trace *t, bool places, text *why);
void trace_free(trace *t);

/* In bits, among the decoded instructions of the hot loop; 0 for scalar code. */
int widest_hot_vector(const trace *t);
/* NULL if it was not run. */
site *site_at(const trace *t, uintptr_t pc);
/* What a step loads from or stores to. */
uint64_t address_in(const traced_step *step, const instruction *in);

/* chain.c: the cycles of the longest chain of dependent instructions. Sets each site's on_chain. */
double longest_chain(const trace *t, const double latencies[OPERATION_COUNT]);
