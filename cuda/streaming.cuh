// A store that the cache evicts first. It is CUDA's __stcs, which clang's headers lack.
#pragma once

// NOLINTNEXTLINE(readability-non-const-parameter)
__device__ inline void store_streaming(double *place, double value) {
    asm volatile("st.global.cs.f64 [%0], %1;" ::"l"(place), "d"(value) : "memory");
}
