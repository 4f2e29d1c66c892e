// Shared by the peers that call CUB: their `library` option.
#pragma once

#include <cstdio>
#include <cub/version.cuh>

inline bool name_cub(char *text, size_t size) {
    snprintf(text, size, "CUB %d.%d.%d", CUB_MAJOR_VERSION, CUB_MINOR_VERSION, CUB_SUBMINOR_VERSION);
    return true;
}
