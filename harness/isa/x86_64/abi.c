/* Describes x86-64 to the judge: its two calling conventions, its registers and its crashes. */
#include "isa/x86_64/decode.h"

#include <signal.h>
#include <stdlib.h>

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R12 = 12, R15 = 15, XMM0 = FIRST_VECTOR };
#define SAVED_IN_BOTH (REGISTER(RBX) | REGISTER(RBP) | REGISTER_RANGE(R12, R15))

static const convention conventions[] = {
    {"sysv", "System V", 6, {RDI, RSI, RDX, RCX, R8, R9}, .float_register_count = 8, .saved = SAVED_IN_BOTH},
    {"win64",
     "Win64",
     4,
     {RCX, RDX, R8, R9},
     .float_register_count = 4,
     .counts_by_position = true,
     .home_bytes = 32,
     .saved = SAVED_IN_BOTH | REGISTER(RSI) | REGISTER(RDI) | REGISTER_RANGE(XMM0 + 6, XMM0 + 15),
     .saved_vector_bytes = 16},
    {0},
};

/* Win64 returns a struct as an integer if it has the size of one. System V returns each eight bytes of a
 * short one in a vector register, unless they hold an integer. */
static struct_return returned_struct(const convention *abi, const member members[], size_t count,
                                     size_t bytes) {
    struct_return r = {0};
    if (abi->counts_by_position)
        return bytes <= 8 && __builtin_popcountll(bytes) == 1 ? (struct_return){1, {{RAX, 0, bytes}}} : r;
    int general = RAX, vector = XMM0;
    for (size_t offset = 0; offset < bytes && bytes <= 16; offset += 8) {
        bool has_any = false, has_integer = false;
        for (const member *m = members; m < members + count; m++) {
            if (m->offset % m->bytes)
                return (struct_return){0};
            has_any = has_any || m->offset / 8 == offset / 8;
            has_integer = has_integer || (m->offset / 8 == offset / 8 && !m->is_float);
        }
        if (has_any)
            r.pieces[r.count++] = (struct piece){has_integer ? general : vector++, offset,
                                                 bytes - offset < 8 ? bytes - offset : 8};
        general = has_integer ? RDX : general;
    }
    return r;
}

static text register_name(int number) {
    static const char *const named[] = {"rax", "rcx", "rdx", "rbx", "", "rbp", "rsi", "rdi"};
    if (number >= XMM0)
        return text_of("xmm%d", number - XMM0);
    return number < R8 ? text_of("%s", named[number]) : number <= R15 ? text_of("r%d", number) : (text){""};
}

static text register_part(int number, size_t bytes) {
    static const char *const lowest[] = {"al", "cl", "dl", "bl", "", "bpl", "sil", "dil"};
    text whole = register_name(number);
    if (number >= XMM0 || bytes == 8)
        return whole;
    if (number >= R8)
        return text_of("%s%c", whole.s, "bwd"[bytes / 2]);
    return bytes == 1 ? text_of("%s", lowest[number]) : text_of("%s%s", bytes == 4 ? "e" : "", whole.s + 1);
}

static text stack_operand(size_t word) {
    return text_of("[rsp + %zu]", 8 + 8 * word); /* above the return address */
}

static bool state_is_kept(const convention *abi, const registers *before, const registers *after, fault *f) {
    enum { DIRECTION = 1 << 10, MXCSR_CONTROL = 0xFFC0, X87_CONTROL = 0, X87_TAGS = 4, X87_EMPTY = 0xFFFF };
    if (after->flags & DIRECTION)
        *f = (fault){{"left the direction flag set"}, {"std needs a cld before ret"}};
    else if ((before->control ^ after->control) & MXCSR_CONTROL)
        *f = (fault){text_of("changed MXCSR from 0x%04x to 0x%04x", (unsigned)before->control & MXCSR_CONTROL,
                             (unsigned)after->control & MXCSR_CONTROL),
                     {"the rounding and flush-to-zero modes are the caller's: save them with stmxcsr, and "
                      "restore them with ldmxcsr"}};
    else if (before->x87[X87_CONTROL] != after->x87[X87_CONTROL])
        *f = (fault){{"changed the x87 control word"}, {"save it with fnstcw, and restore it with fldcw"}};
    else if (abi == conventions && after->x87[X87_TAGS] != X87_EMPTY)
        *f = (fault){{"left the x87 registers in use"},
                     {"MMX code needs an emms before ret, and x87 code must pop all that it loads"}};
    else
        return true;
    return false;
}

/* The upper halves went in as zeros, and vzeroupper would have made them zeros again. */
static const char *warning(const registers *after) {
    return after->upper_halves[0] | after->upper_halves[1]
               ? "no vzeroupper before ret, which slows the caller's SSE code on many CPUs"
               : NULL;
}

/* ret to an impossible address faults at the ret; to one that is merely unmapped, after it has popped. */
static bool crashed_returning(const crash *c, uintptr_t sp, fault *f) {
    enum { RET = 0xC3 };
    bool at_ret = c->code[0] == RET, after_ret = c->address == c->pc;
    if ((c->signal != SIGSEGV && c->signal != SIGBUS) || !(at_ret || after_ret))
        return false;
    long off = (long)(c->sp + (at_ret ? 8 : 0) - sp);
    if (off == 0)
        *f = (fault){{"overwrote its return address on the stack"},
                     {"[rsp] holds it on entry: make room for locals with sub rsp first"}};
    else
        *f = (fault){text_of("reached ret with rsp %ld bytes too %s", labs(off), off < 0 ? "low" : "high"),
                     {"the stack is out of balance: on every path, each push needs its pop, and each sub rsp "
                      "its add"}};
    return true;
}

static bool is_out_of_place(const unsigned char code[8], fault *f) {
    enum { INT = 0xCD };
    if (code[0] != INT || code[1] != 0x80)
        return false;
    *f = (fault){{"made a 32-bit system call, with int 0x80"},
                 {"int 0x80 is for 32-bit programs, and cuts every pointer to 32 bits. A kernel needs no "
                  "system call: take it out"}};
    return true;
}

static text emulated_cpu(int vector_bits, bool is_forgiving) {
    (void)vector_bits, (void)is_forgiving;
    return text_of("max");
}

static const instruction_set x86_64 = {
    "x86_64",
    "x86-64",
    .assembly = ".asm",
    .comment = ";",
    .listing_style = "intel",
    .conventions = conventions,
    .stack_register = RSP,
    .register_name = register_name,
    .register_part = register_part,
    .stack_operand = stack_operand,
    .struct_return = returned_struct,
    .state_is_kept = state_is_kept,
    .crashed_returning = crashed_returning,
    .alignment_advice = "movaps, movdqa, the non-temporal stores and any SSE memory operand need an aligned "
                        "address; load and store with movups or movdqu, or their v forms",
    .decode = x86_64_decode,
    .emulated_cpu = emulated_cpu,
    .emulated_flags = "sse,sse2,pni,ssse3,sse4_1,sse4_2,popcnt,abm,bmi1,bmi2,f16c,avx,avx2,fma",
    .warning = warning,
    .flags_for = x86_64_flags_for,
    .is_emulated_wrongly = x86_64_qemu_reads_too_much,
    .change_precision = x86_64_change_precision,
    .is_out_of_place = is_out_of_place,
};
ISA(x86_64)
