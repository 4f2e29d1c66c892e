/* x86-64 as the host: the definitions that isa/host.h asks for. */
#pragma once

#include <emmintrin.h>

#define HOST_ISA "x86_64"
#define HOST_ARGUMENT_REGISTERS 7, 6, 2, 1, 8, 9

/* clang needs the name of such a function to be unique in the program, even if it is static. */
#define VECTORISED __attribute__((target_clones("avx2", "default")))

static inline void isa_relax(void) {
    _mm_pause();
}

static inline void isa_drain(void) {
    _mm_lfence();
}

static inline void isa_tidy(void) {
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
}
