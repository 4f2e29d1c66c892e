/* Calls a CPU kernel on a stack of its own, with known garbage in every bit of a register that holds no
 * argument. The caller survives whatever the kernel does to either, and can then ask what it did. */
#pragma once

#include "platform/pages.h"
#include "registry/call.h"

/* In a set of registers, this number stands for the arguments on the stack. No register has it. */
enum { STACK_ARGUMENTS = FIRST_VECTOR - 1 };

/* One for each thread. */
typedef struct {
    pages stack;
    register_set zeroed; /* these start with no garbage, in whole or above a narrow argument */
    bool wide, traced;   /* see isa_call and isa_call_traced */
    registers before, after;
} shield;

/* Call shield_close either way. */
bool shield_open(shield *s);
void shield_close(shield *s);
/* The stack pointer from which every call is made. */
uintptr_t shield_stack_pointer(const pages *stack);

/* As cpu_call. */
uint64_t shield_call(shield *s, const variant *v, arguments *a);
/* Whether that call kept v's calling convention. */
bool shield_was_respected(const shield *s, const variant *v, const arguments *a, fault *f);
/* The register for the result, if the call left that as it found it; or "". */
text shield_unset_result(const shield *s, const arguments *a);
