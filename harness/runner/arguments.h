/* A kernel's arguments as plain data. The judge decides where each goes, and the runner puts it there. */
#pragma once

#include "isa/registers.h"

enum { MAX_ARGUMENTS = 18, KEPT_WORDS = 32, ON_STACK = -1, HOME_WORDS = 4 };

typedef struct {
    uint64_t bits;
    uint64_t garbage; /* if not 0, the shield puts this in the upper 32 bits */
    size_t word;      /* on the stack, it is this many words above the caller's stack pointer */
    int reg;          /* its number, or ON_STACK */
    /* Only the runner knows the last three addresses, and it adds them to the bits. */
    enum { AS_GIVEN, IN_KEPT_WORDS, IN_RESULT, IN_GPU_CONTEXT } base;
    int source;      /* its place among the workload's parameters, or -1 */
    bool is_widened; /* the workload gives a float, and the kernel takes a double */
} placed_argument;

typedef struct {
    size_t count, stack_words;
    placed_argument items[MAX_ARGUMENTS];
    uint64_t kept[KEPT_WORDS]; /* a struct that arguments point into */
    int result_register;
    bool has_result_pointer; /* a number is returned through an argument, and not in that register */
    /* If the kernel returns a struct, and its address is no argument: how, and where that is to go. */
    struct_return returned;
    char *returned_to;
    size_t returned_bytes;
    int struct_address_register;
} argument_list;

/* The runner's own copy, which must not move. */
typedef struct {
    argument_list list;
    /* What a result pointer points to, with room after it for a store that is too wide. */
    uint64_t result, past_result[8];
    /* The arguments again, as call_directly passes them. */
    uint64_t general[8], stack[HOME_WORDS + MAX_ARGUMENTS];
    double vector[8];
} ready_arguments;

enum { PAST_RESULT_BYTE = 0xCB };

/* Copies the list, and gives its arguments their addresses. `gpu` may be NULL. */
void make_ready(ready_arguments *a, const argument_list *list, const isalab_gpu *gpu);

/* direct.c, which an emulated runner lacks. After any change to the bits, and before the next call: */
void prepare_direct_call(ready_arguments *a);
/* Calls a function from C, with no check. Returns the low 64 bits of its result, or stores a struct. */
uint64_t call_directly(isalab_function *entry, ready_arguments *a);
