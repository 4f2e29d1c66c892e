/* Describes AArch64 to the judge: its calling convention, its registers and its crashes. */
#include "isa/aarch64/decode.h"

#include <signal.h>

enum { X30 = 30, SP = 31, V0 = FIRST_VECTOR };

static const convention conventions[] = {
    {"sysv",
     "AAPCS64",
     8,
     {0, 1, 2, 3, 4, 5, 6, 7},
     .float_register_count = 8,
     .saved = REGISTER_RANGE(19, 29) | REGISTER_RANGE(V0 + 8, V0 + 15),
     .saved_vector_bytes = 8,
     .struct_address_register = 8},
    {0},
};

/* Up to four floats of one type come back in a vector register each, and any other short struct in x0 and x1.
 */
static struct_return returned_struct(const convention *abi, const member members[], size_t count,
                                     size_t bytes) {
    (void)abi;
    struct_return r = {0};
    bool are_alike = count <= MOST_PIECES && count * members->bytes == bytes;
    for (size_t i = 0; i < count; i++)
        are_alike = are_alike && members[i].is_float && members[i].bytes == members->bytes;
    size_t each = are_alike ? members->bytes : 8;
    for (size_t offset = 0; offset < bytes && (are_alike || bytes <= 16); offset += each, r.count++)
        r.pieces[r.count] = (struct piece){(are_alike ? V0 : 0) + (int)r.count, offset,
                                           bytes - offset < each ? bytes - offset : each};
    return r;
}

static text register_name(int number) {
    return number >= V0 ? text_of("v%d", number - V0) : number < X30 ? text_of("x%d", number) : (text){""};
}

static text register_part(int number, size_t bytes) {
    if (number >= V0)
        return text_of("%c%d", bytes == 8 ? 'd' : 's', number - V0);
    return text_of("%c%d", bytes == 8 ? 'x' : 'w', number);
}

static text stack_operand(size_t word) {
    return text_of("[sp, %zu]", 8 * word);
}

static bool state_is_kept(const convention *abi, const registers *before, const registers *after, fault *f) {
    (void)abi;
    if (before->control != after->control)
        *f = (fault){
            text_of("changed FPCR from 0x%x to 0x%x", (unsigned)before->control, (unsigned)after->control),
            {"the rounding and flush-to-zero modes are the caller's: restore them before ret"}};
    return before->control == after->control;
}

static bool crashed_returning(const crash *c, uintptr_t sp, fault *f) {
    (void)sp;
    if ((c->signal != SIGSEGV && c->signal != SIGBUS) || c->address != c->pc)
        return false;
    *f = (fault){{"returned to an address that holds no code"},
                 {"x30 holds the return address, and bl overwrites it: save it on the stack, and restore it "
                  "from the same place"}};
    return true;
}

/* Bits 28 to 25 of an instruction name its group, and 0010 is SVE. */
static const char *flags_for(const unsigned char code[8]) {
    return (code[3] >> 1 & 0xF) == 2 ? "sve" : "";
}

static text emulated_cpu(int vector_bits, bool is_forgiving) {
    (void)is_forgiving;
    return text_of("max,pauth=off,sve-default-vector-length=%d", vector_bits / 8);
}

static const instruction_set aarch64 = {
    "aarch64",
    "AArch64",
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
    .alignment_advice = "it rounds an address, or keeps sp off a multiple of 16",
    .decode = aarch64_decode,
    .emulated_cpu = emulated_cpu,
    .emulated_flags = "fp,asimd,asimdhp,asimddp,asimdrdm,fphp,atomics,crc32,fcma,i8mm,bf16,sve,sve2",
    .vector_lengths = {128, 256, 1024},
    .flags_for = flags_for,
};
ISA(aarch64)
