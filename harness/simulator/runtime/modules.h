/* The kernels and variables that a program has registered. The host knows each by an address of its own. */
#pragma once

#include "simulator/runtime/entry.h"

typedef struct {
    module *module;
    function *function;
    size_t most_shared_bytes; /* of dynamic shared memory */
} kernel;

/* Both read the module if it has not been, and end the call if the address is not of that kind. */
kernel *kernel_for(const void *host_address);
const variable *variable_for(const void *host_address);
