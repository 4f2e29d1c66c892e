/* AArch64 as the host: the definitions that isa/host.h asks for. */
#pragma once

#define HOST_ISA "aarch64"
#define HOST_ARGUMENT_REGISTERS 0, 1, 2, 3, 4, 5, 6, 7
#define VECTORISED /* every AArch64 CPU has NEON */

static inline void isa_relax(void) {
    __asm__ volatile("yield");
}

static inline void isa_drain(void) {
    __asm__ volatile("isb" ::: "memory");
}

static inline void isa_tidy(void) {}
