/* The calling convention of AArch64. */
#include "isa/isa.h"

#include <signal.h>

enum { X30 = 30, V0 = FIRST_VECTOR };

const convention conventions[] = {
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
struct_return isa_struct_return(const convention *abi, const member members[], size_t count, size_t bytes) {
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

const char isa_alignment_advice[] = "it rounds an address, or keeps sp off a multiple of 16";

text isa_register_name(int number) {
    return number >= V0 ? text_of("v%d", number - V0) : number < X30 ? text_of("x%d", number) : (text){""};
}

text isa_register_part(int number, size_t bytes) {
    if (number >= V0)
        return text_of("%c%d", bytes == 8 ? 'd' : 's', number - V0);
    return text_of("%c%d", bytes == 8 ? 'x' : 'w', number);
}

text isa_stack_operand(size_t word) {
    return text_of("[sp, %zu]", 8 * word);
}

void aarch64_call(isalab_function *entry, registers *before, registers *after);

void isa_call(isalab_function *entry, registers *before, registers *after, bool wide) {
    (void)wide;
    aarch64_call(entry, before, after);
}

void isa_call_traced(isalab_function *entry, registers *before, registers *after) {
    aarch64_call(entry, before, after);
}

void isa_tidy(void) {}

bool isa_state_is_kept(const convention *abi, const registers *before, const registers *after, fault *f) {
    (void)abi;
    if (before->control != after->control)
        *f = (fault){
            text_of("changed FPCR from 0x%x to 0x%x", (unsigned)before->control, (unsigned)after->control),
            {"the rounding and flush-to-zero modes are the caller's: restore them before ret"}};
    return before->control == after->control;
}

const char *isa_warning(const registers *after) {
    (void)after;
    return NULL;
}

bool isa_crashed_returning(const crash *c, uintptr_t sp, fault *f) {
    (void)sp;
    if ((c->signal != SIGSEGV && c->signal != SIGBUS) || c->address != c->pc)
        return false;
    *f = (fault){{"returned to an address that holds no code"},
                 {"x30 holds the return address: it was changed, or restored from the wrong place"}};
    return true;
}
