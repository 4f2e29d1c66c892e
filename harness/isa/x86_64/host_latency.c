/* Chains of dependent instructions, which show the latencies of the CPU at hand. */
#include "isa/host.h"

enum { TURNS = 128, LINKS = 32 };

/* Each link works on rax or xmm0. Its other operand, rsi or xmm1, leaves the value in range. rdi points to a
 * word that holds its own address. The loop is assembly too, so that no compiler's flags can slow it. */
#define CHAIN(start, link)                                                                                   \
    __asm__ volatile("mov $1, %%esi; mov %%rdi, %%rax; mov %%rdi, (%%rdi); mov %0, %%ecx\n" start            \
                     "\n .p2align 5\n 1: .rept %c1\n" link "\n .endr\n dec %%ecx; jnz 1b"                    \
                     :                                                                                       \
                     : "i"(TURNS), "i"(LINKS), "D"(&word)                                                    \
                     : "rax", "rcx", "rdx", "rsi", "xmm0", "xmm1", "cc", "memory");                          \
    return (size_t)TURNS * LINKS

/* Just above 1, with many bits set: some dividers are quicker on round numbers. */
#define F32 "mov $0x3F800357, %%edx; movd %%edx, %%xmm0; movd %%edx, %%xmm1"
#define F64 "mov $0x3FF00000ABCDEF57, %%rdx; movq %%rdx, %%xmm0; movq %%rdx, %%xmm1"

static size_t run_float_chain(operation kind) {
    uint64_t word;
    switch (kind) {
    case OP_FUSED:
        if (__builtin_cpu_supports("fma")) {
            CHAIN(F32, "vfmadd231ss %%xmm1, %%xmm1, %%xmm0");
        }
        return 0;
    case OP_FLOAT_ADD:
        CHAIN(F32, "addss %%xmm1, %%xmm0");
    case OP_FLOAT_MULTIPLY:
        CHAIN(F32, "mulss %%xmm1, %%xmm0");
    case OP_DIVIDE_F32:
        CHAIN(F32, "divss %%xmm1, %%xmm0");
    case OP_DIVIDE_F64:
        CHAIN(F64, "divsd %%xmm1, %%xmm0");
    case OP_ROOT_F32:
        CHAIN(F32, "sqrtss %%xmm0, %%xmm0; orps %%xmm1, %%xmm0");
    case OP_ROOT_F64:
        CHAIN(F64, "sqrtsd %%xmm0, %%xmm0; orps %%xmm1, %%xmm0");
    case OP_CONVERT:
        CHAIN(F32, "cvtdq2ps %%xmm0, %%xmm0");
    default:
        return 0;
    }
}

size_t isa_run_chain(operation kind) {
    uint64_t word;
    switch (kind) {
    case OP_SIMPLE: /* not a constant, which some CPUs add in no time */
        CHAIN("", "add %%rsi, %%rax; add %%rsi, %%rax; add %%rsi, %%rax; add %%rsi, %%rax") * 4;
    case OP_MULTIPLY:
        CHAIN("", "imul %%rsi, %%rax");
    case OP_DIVIDE:
        CHAIN("", "xor %%edx, %%edx; div %%esi");
    case OP_VECTOR_SIMPLE:
        CHAIN(F32, "paddd %%xmm1, %%xmm0");
    case OP_VECTOR_MULTIPLY:
        if (__builtin_cpu_supports("sse4.1")) {
            CHAIN(F32, "pmulld %%xmm1, %%xmm0");
        }
        CHAIN(F32, "pmuludq %%xmm1, %%xmm0");
    case OP_ACROSS_LANES:
        if (__builtin_cpu_supports("avx")) {
            CHAIN(F32, "vextractf128 $1, %%ymm0, %%xmm0");
        }
        return 0;
    case OP_LOAD:
        CHAIN("", "mov (%%rax), %%rax");
    case OP_RELOAD:
        CHAIN("", "mov %%rax, (%%rdi); mov (%%rdi), %%rax");
    case OP_RELOAD_INDEXED:
        CHAIN("xor %%eax, %%eax", "lea (%%rax, %%rax), %%rdx; add %%esi, (%%rdi, %%rdx, 4)");
    case OP_RELOAD_VECTOR:
        CHAIN(F32, "movss %%xmm0, (%%rdi); movss (%%rdi), %%xmm0");
    default:
        return run_float_chain(kind);
    }
}
