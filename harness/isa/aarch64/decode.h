/* What abi.c takes from decode.c. */
#pragma once

#include "isa/isa.h"

instruction aarch64_decode(const listed_instruction *whole);
