/* Loops of independent instructions, which show what each hazard costs on the CPU at hand. A loop uses only
 * extensions that the kernel has just been seen to run. */
#include "isa/host.h"

enum { TURNS = 32, COPIES = 32 };

/* More lines, a page apart, than any L1 has ways. */
static _Alignas(SMALLEST_PAGE) char scratch[(COPIES + 1) * SMALLEST_PAGE];

/* rdi points to the scratch, and rsi holds 1000. */
#define REPEAT(start, body, end)                                                                             \
    __asm__ volatile("mov $1000, %%esi; mov %0, %%r8d\n" start "\n .p2align 5\n 1: .set copy, 0\n"           \
                     ".rept %c1\n" body "\n .set copy, copy + 1\n .endr\n dec %%r8d; jnz 1b\n" end           \
                     :                                                                                       \
                     : "i"(TURNS), "i"(COPIES), "D"(scratch)                                                 \
                     : "rax", "rcx", "rdx", "rsi", "r8", "xmm0", "xmm1", "xmm2", "xmm3", "cc", "memory");    \
    return (size_t)TURNS * COPIES

/* Just above 1, with many bits set: some dividers are quicker on round numbers. */
#define F32 "mov $0x3F800357, %%edx; movd %%edx, %%xmm1; pshufd $0, %%xmm1, %%xmm1;"
#define F64 "mov $0x3FF00000ABCDEF57, %%rdx; movq %%rdx, %%xmm1; punpcklqdq %%xmm1, %%xmm1;"
#define IN_YMM "vinsertf128 $1, %%xmm1, %%ymm1, %%ymm1;"
#define IN_ZMM "vshuff32x4 $0, %%zmm1, %%zmm1, %%zmm1;"

/* `name` is div or sqrt, `type` is s or d, and `second` is the operand that only a division has. */
#define AT_ITS_WIDTH(start, name, type, second)                                                              \
    switch (like->vector_bits) {                                                                             \
    case 0:                                                                                                  \
        REPEAT(start, "movaps %%xmm1, %%xmm0;" name "s" type " %%xmm1, %%xmm0", "");                         \
    case 128:                                                                                                \
        REPEAT(start, "movaps %%xmm1, %%xmm0;" name "p" type " %%xmm1, %%xmm0", "");                         \
    case 256:                                                                                                \
        REPEAT(start IN_YMM, "v" name "p" type " %%ymm1," second("y") "%%ymm0", "vzeroupper");               \
    default:                                                                                                 \
        REPEAT(start IN_ZMM, "v" name "p" type " %%zmm1," second("z") "%%zmm0", "vzeroupper");               \
    }
#define DIVIDEND(width) "%%" width "mm1,"
#define NONE(width) ""

/* An integer division takes longer on larger numbers, so these small ones give the least that it costs. */
static size_t run_divider(const instruction *like) {
    switch (like->operation) {
    case OP_DIVIDE_F32:
        AT_ITS_WIDTH(F32, "div", "s", DIVIDEND)
    case OP_DIVIDE_F64:
        AT_ITS_WIDTH(F64, "div", "d", DIVIDEND)
    case OP_ROOT_F32:
        AT_ITS_WIDTH(F32, "sqrt", "s", NONE)
    case OP_ROOT_F64:
        AT_ITS_WIDTH(F64, "sqrt", "d", NONE)
    default:
        if (like->operand_bits == 64) {
            REPEAT("", "mov $1000003, %%eax; xor %%edx, %%edx; div %%rsi", "");
        }
        REPEAT("", "mov $1000003, %%eax; xor %%edx, %%edx; div %%esi", "");
    }
}

/* Each access begins four bytes before the end of a line, or of a page. */
#define ACROSS(offset)                                                                                       \
    if (like->stores) {                                                                                      \
        REPEAT("", "movups %%xmm1, " offset "(%%rdi)", "");                                                  \
    }                                                                                                        \
    REPEAT("", "movups " offset "(%%rdi), %%xmm0", "")

static size_t run_access(hazard kind, const instruction *like) {
    switch (kind) {
    case SPLIT_LINE:
        ACROSS("60");
    case SPLIT_PAGE:
        ACROSS("4092");
    case SET_CONFLICT:
        if (like->stores) {
            REPEAT("", "mov %%esi, copy * 4096(%%rdi)", "");
        }
        REPEAT("", "mov copy * 4096(%%rdi), %%eax", "");
    case FAILED_FORWARDING:
        REPEAT("", "movq %%xmm1, (%%rdi); movq %%xmm1, 8(%%rdi); movups (%%rdi), %%xmm0", "");
    case LOCKED_ACCESS:
        REPEAT("", "lock addl %%esi, (%%rdi)", "");
    case FENCE:
        REPEAT("", "mfence", "");
    case NON_TEMPORAL_STORE: /* these cost by the byte */
        REPEAT("xor %%eax, %%eax", "movntps %%xmm1, (%%rdi, %%rax); add $16, %%eax", "") * 16 /
            (like->bytes ? like->bytes : 16);
    default:
        return 0;
    }
}

size_t isa_run_hazard(hazard kind, const instruction *like) {
    switch (kind) {
    case DIVISION:
    case SQUARE_ROOT:
        return run_divider(like);
    case GATHER: /* this one has eight lanes */
        REPEAT("vpxor %%xmm1, %%xmm1, %%xmm1",
               "vpcmpeqd %%ymm2, %%ymm2, %%ymm2; vpxor %%xmm0, %%xmm0, %%xmm0;"
               "vgatherdps %%ymm2, (%%rdi, %%ymm1, 4), %%ymm0",
               "vzeroupper") *
            8 / (size_t)(like->lanes ? like->lanes : 8);
    case HORIZONTAL_SUM:
        REPEAT(F32, "movaps %%xmm1, %%xmm0; haddps %%xmm1, %%xmm0", "");
    case LOOP_INSTRUCTION:
        REPEAT("", "mov $16, %%ecx; .p2align 4; 2: loop 2b", "") * 16;
    case SSE_AFTER_AVX: /* the SSE move keeps its register's upper half, so the add renews that each time */
        REPEAT(F32 IN_YMM, "vaddps %%ymm1, %%ymm1, %%ymm2; movaps %%xmm1, %%xmm2", "vzeroupper");
    default:
        return run_access(kind, like);
    }
}
