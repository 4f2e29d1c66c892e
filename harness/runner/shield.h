/* The shield calls a CPU kernel on a stack of its own, with known garbage in every bit of a register that
 * holds no argument. The runner survives whatever the kernel does to either, and reports what it did. */
#pragma once

#include "platform/pages.h"
#include "runner/arguments.h"
#include "runner/requests.h"

/* The top of the stack stands for the caller's frame, and is filled with this byte. */
enum { CALLER_BYTES = 512, CANARY = 0xCA };

/* No address is this high, and the vectors' lanes are NaN as f32 and as f64. A register's number is added. */
#define GENERAL_GARBAGE 0xBAD0BAD0BAD0BA00
#define VECTOR_GARBAGE 0x7FFBAD007FFBAD00

typedef struct {
    register_set zeroed; /* these start with no garbage */
    upper_halves upper;
} shield_setting;

typedef struct {
    uint64_t result;      /* from the register for it, or from where the result pointer points */
    uint64_t past_result; /* the word after that place */
    registers before, after;
    unsigned char frame[CALLER_BYTES];
} call_report;

/* Maps a stack for one thread's calls, unless it has been. */
bool shield_open(pages *stack);
void shield_call(const pages *stack, isalab_function *entry, ready_arguments *a, shield_setting setting,
                 call_report *report);

/* The stack pointer from which every call is made. */
static inline uintptr_t shield_stack_pointer(const pages *stack) {
    return (uintptr_t)stack->start + stack->bytes - CALLER_BYTES;
}

/* FIND_STACK gives the `pages` of the stack on which single calls are made. They have no start if there is
 * no room. */
void find_stack(const runner_message *m);

/* CALL_SHIELDED makes one call there, and gives a call_report. */
typedef struct {
    isalab_function *entry;
    shield_setting setting;
    argument_list arguments;
} call_request;
void call_shielded(const runner_message *m);
