/* See isa.h. */
#pragma once

#include <emmintrin.h>

#define ISA_NAME "x86-64"
#define ISA_ASSEMBLY ".asm"
#define ISA_LISTING_STYLE "intel"
/* clang needs the name of such a function to be unique in the program, even if it is static. */
#define VECTORISED __attribute__((target_clones("avx2", "default")))

static inline void isa_relax(void) {
    _mm_pause();
}

static inline void isa_drain(void) {
    _mm_lfence();
}
