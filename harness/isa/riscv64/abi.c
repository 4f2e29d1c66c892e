/* Describes 64-bit RISC-V to the judge: its calling convention, its registers and its crashes.
 *
 * The registers for floats take the numbers from FIRST_VECTOR. The vector registers are neither arguments nor
 * preserved, so they share one number: that of x0, which needs none. */
#include "isa/riscv64/decode.h"

#include <signal.h>

enum { ALL_VECTORS, RA, SP, GP, TP, S0 = 8, S1, A0, A1, S2 = 18, S11 = 27, F0 = FIRST_VECTOR };
#define SAVED(first)                                                                                         \
    (REGISTER_RANGE((first) + S0, (first) + S1) | REGISTER_RANGE((first) + S2, (first) + S11))

static const convention conventions[] = {
    {"sysv",
     "LP64D",
     8,
     {10, 11, 12, 13, 14, 15, 16, 17},
     .float_register_count = 8,
     .first_float_register = A0,
     .floats_spill_over = true,
     .fills_whole_registers = true,
     .saved = REGISTER(GP) | REGISTER(TP) | SAVED(0) | SAVED(F0),
     .saved_vector_bytes = 8,
     .result_register = A0},
    {0},
};

/* A struct of one or two members, with a float among them, has each in a register of its kind. Any other
 * short one comes back in a0 and a1. */
static struct_return returned_struct(const convention *abi, const member members[], size_t count,
                                     size_t bytes) {
    (void)abi;
    struct_return r = {0};
    int general = A0, floating = F0 + A0;
    if (count <= 2 && (members[0].is_float || members[count - 1].is_float))
        for (const member *m = members; m < members + count; m++)
            r.pieces[r.count++] = (struct piece){m->is_float ? floating++ : general++, m->offset, m->bytes};
    else
        for (size_t offset = 0; offset < bytes && bytes <= 16; offset += 8)
            r.pieces[r.count++] = (struct piece){general++, offset, bytes - offset < 8 ? bytes - offset : 8};
    return r;
}

/* Both kinds of register are named by their use: temporary, saved or argument. */
static text register_name(int number) {
    static const char *const first_five[] = {"the vector registers", "", "", "gp", "tp"};
    const int n = number % FIRST_VECTOR, temporaries_before = number < F0 ? 3 : 8;
    const char *kind = number < F0 ? "" : "f";
    if (number <= TP)
        return text_of("%s", first_five[number]);
    if (n < S0 || n > S11)
        return text_of("%st%d", kind,
                       n < S0 ? n - S0 + temporaries_before : n - S11 - 1 + temporaries_before);
    return n >= A0 && n < S2 ? text_of("%sa%d", kind, n - A0)
                             : text_of("%ss%d", kind, n < A0 ? n - S0 : n - S2 + 2);
}

static text register_part(int number, size_t bytes) {
    (void)bytes;
    return register_name(number);
}

static text stack_operand(size_t word) {
    return text_of("%zu(sp)", 8 * word);
}

static bool state_is_kept(const convention *abi, const registers *before, const registers *after, fault *f) {
    (void)abi;
    if (before->control != after->control)
        *f =
            (fault){text_of("changed frm from %u to %u", (unsigned)before->control, (unsigned)after->control),
                    {"the rounding mode is the caller's: restore it with fsrm before ret, or name a mode in "
                     "the instruction itself"}};
    return before->control == after->control;
}

static bool crashed_returning(const crash *c, uintptr_t sp, fault *f) {
    (void)sp;
    if ((c->signal != SIGSEGV && c->signal != SIGBUS) || c->address != c->pc)
        return false;
    *f = (fault){{"returned to an address that holds no code"},
                 {"ra holds the return address, and call overwrites it: save it on the stack, and restore it "
                  "from the same place"}};
    return true;
}

/* Arithmetic on vectors touches no memory, so it can only have been illegal. */
static bool is_out_of_place(const unsigned char code[8], fault *f) {
    enum { ON_VECTORS = 0x57 };
    if ((code[0] & 0x7F) != ON_VECTORS)
        return false;
    *f = (fault){{"ran a vector instruction that is illegal under its vsetvli"},
                 {A_GUESS "with m2, m4 or m8, a register's number must be a multiple of that; or the width "
                          "of the elements does not suit the instruction"}};
    return true;
}

/* Elements that `ta` or `ma` leave open are set to all ones, as some CPUs do. */
static text emulated_cpu(int vector_bits, bool is_forgiving) {
    return text_of("rv64,zba=true,zbb=true,v=true,vext_spec=v1.0,elen=64,vlen=%d%s", vector_bits,
                   is_forgiving ? "" : ",rvv_ta_all_1s=true,rvv_ma_all_1s=true");
}

static const instruction_set riscv64 = {
    "riscv64",
    "RISC-V",
    .assembly = ".S",
    .comment = "//",
    .conventions = conventions,
    .stack_register = SP,
    .register_name = register_name,
    .register_part = register_part,
    .stack_operand = stack_operand,
    .struct_return = returned_struct,
    .state_is_kept = state_is_kept,
    .crashed_returning = crashed_returning,
    .alignment_advice = "it rounds an address, or uses an atomic instruction on one that is not aligned",
    .decode = riscv64_decode,
    .emulated_cpu = emulated_cpu,
    .emulated_flags = "i,m,a,f,d,c,v,zba,zbb",
    .vector_lengths = {128, 256, 1024},
    .needs_forgiveness = "it counts on the lanes past vl, or those that a mask leaves out, to keep their "
                         "values. Under ta and ma a CPU may overwrite them: give vsetvli tu or mu",
    .is_out_of_place = is_out_of_place,
};
ISA(riscv64)
