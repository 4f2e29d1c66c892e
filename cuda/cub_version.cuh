// Shared by the peers that call CUB: their `library` option, and the type of their counts.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cub/version.cuh>

inline bool name_cub(char *text, size_t size) {
    snprintf(text, size, "CUB %d.%d.%d", CUB_MAJOR_VERSION, CUB_MINOR_VERSION, CUB_SUBMINOR_VERSION);
    return true;
}

inline bool cub_is_too_old(char *text, size_t size) {
    snprintf(text, size, "this toolkit's CUB %d.%d lacks the call", CUB_MAJOR_VERSION, CUB_MINOR_VERSION);
    return false;
}

// CUB is a little faster with a 32-bit count.
template <typename Call>
int with_narrowest_count(size_t n, Call call) {
    return n <= INT32_MAX ? call(static_cast<int>(n)) : call(n);
}
