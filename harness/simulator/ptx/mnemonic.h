/* Reads an instruction's name and the words that follow it, as in ld.global.v4.f32. */
#pragma once

#include "simulator/ptx/reader.h"

typedef struct {
    instruction i; /* all but its operands */
    token name;
    /* A letter for each operand, with the outputs before a colon: t has the instruction's type, s its source
     * type, w twice its width, u 32 bits, and p is a predicate. NULL if statement.c has code for it. */
    const char *operands;
    unsigned vector;
    mode combination; /* of a comparison with a further predicate */
    bool is_high, is_wide, is_to_space, is_warps, is_aligned, sets_carry;
} mnemonic;

/* It refuses any word that it does not know, since that might change the meaning. */
mnemonic take_mnemonic(reader *r);
