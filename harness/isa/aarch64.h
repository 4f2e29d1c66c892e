/* See isa.h. */
#pragma once

#define ISA_NAME "AArch64"
#define ISA_ASSEMBLY ".S"
#define ISA_LISTING_STYLE "aliases"
#define VECTORISED /* every AArch64 CPU has NEON */

static inline void isa_relax(void) {
    __asm__ volatile("yield");
}

static inline void isa_drain(void) {
    __asm__ volatile("isb" ::: "memory");
}
