// Shared by the peers that call the CUDA runtime's own copies: their `library` option.
#pragma once

#include <cstdio>

inline bool name_runtime(char *text, size_t size) {
    snprintf(text, size, "CUDA runtime %d.%d", CUDART_VERSION / 1000, CUDART_VERSION / 10 % 100);
    return true;
}
