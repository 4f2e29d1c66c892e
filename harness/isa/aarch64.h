/* See isa.h. */
#pragma once

#define ISA_NAME "AArch64"
#define ISA_ASSEMBLY ".S"
#define ISA_LISTING_STYLE "aliases"
#define VECTORISED /* every AArch64 CPU has NEON */

static inline void isa_relax(void) {
    __asm__ volatile("yield");
}

static inline void isa_stream_line(char *to, const char *from) {
    __asm__ volatile("ldp q0, q1, [%1]; ldp q2, q3, [%1, 32]; stnp q0, q1, [%0]; stnp q2, q3, [%0, 32]"
                     :
                     : "r"(to), "r"(from)
                     : "v0", "v1", "v2", "v3", "memory");
}

static inline void isa_stream_end(void) {
    __asm__ volatile("dmb ishst" ::: "memory");
}
