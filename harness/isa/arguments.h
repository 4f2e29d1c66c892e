/* Where a calling convention puts each argument, and a call with them there. */
#pragma once

#include "isa/isa.h"

enum { MAX_ARGUMENTS = 18, ON_STACK = -1, HOME_WORDS = 4 };

typedef struct {
    int reg;     /* its number, or ON_STACK; */
    size_t word; /* and then this many words above the caller's stack pointer */
} location;

/* Start from {.abi}, and add the arguments in order. */
typedef struct {
    const convention *abi;
    size_t count, integers, floats, stack_words;
    uint64_t bits[MAX_ARGUMENTS];
    location where[MAX_ARGUMENTS];
    /* The same again, as call_directly passes them. */
    uint64_t general[8], stack[HOME_WORDS + MAX_ARGUMENTS];
    double vector[8];
    /* If the function returns a struct, and its address is no argument: how, and where that is to go. */
    struct_return returned;
    char *result;
    size_t result_bytes;
} argument_list;

void add_argument(argument_list *list, uint64_t bits, bool is_a_float);

/* Calls a function of the list's convention. Returns the low 64 bits of the register for such a result,
 * or stores a struct. */
uint64_t call_directly(isalab_function *entry, const argument_list *list, bool returns_a_float);
