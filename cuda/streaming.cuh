// Loads and stores whose lines the caches evict first. They are CUDA's __ldcs and __stcs, which clang's
// headers lack.
#pragma once

#include <string.h>

template <typename T>
__device__ T load_streaming(const T *place) {
    static_assert(sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16);
    unsigned w[4];
    if constexpr (sizeof(T) == 4)
        asm volatile("ld.global.cs.b32 %0, [%1];" : "=r"(w[0]) : "l"(place));
    else if constexpr (sizeof(T) == 8)
        asm volatile("ld.global.cs.v2.b32 {%0, %1}, [%2];" : "=r"(w[0]), "=r"(w[1]) : "l"(place));
    else
        asm volatile("ld.global.cs.v4.b32 {%0, %1, %2, %3}, [%4];"
                     : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])
                     : "l"(place));
    T value;
    memcpy(&value, w, sizeof value);
    return value;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
__device__ inline void store_streaming(double *place, double value) {
    asm volatile("st.global.cs.f64 [%0], %1;" ::"l"(place), "d"(value) : "memory");
}
