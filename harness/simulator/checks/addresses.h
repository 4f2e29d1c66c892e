/* Says what is wrong with an address. */
#pragma once

#include "simulator/machine/state.h"

/* It is the address of the access's first lane. The access may have no region. */
_Noreturn void refuse_address(const warp_access *a, uint64_t address);
