/* What abi.c takes from the two files that know x86-64's instructions. isa/isa.h describes each function. */
#pragma once

#include "isa/isa.h"

/* decode.c */
instruction x86_64_decode(const listed_instruction *listed);

/* encoding.c, from an instruction's bytes */
const char *x86_64_flags_for(const unsigned char code[8]);
bool x86_64_qemu_reads_too_much(const unsigned char code[8]);
bool x86_64_change_precision(const char *mnemonic, const unsigned char code[3], bool to_double,
                             code_patch *patch, text *changed);
