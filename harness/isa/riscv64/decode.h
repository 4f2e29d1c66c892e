/* What abi.c takes from decode.c. */
#pragma once

#include "isa/isa.h"

instruction riscv64_decode(const listed_instruction *whole);
