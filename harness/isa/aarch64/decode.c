/* Whether an AArch64 instruction loads, stores or branches, and how wide it is, from objdump's text. */
#include "isa/aarch64/decode.h"

/* Copying or clearing a vector register is no work on vectors: scalar code does that too. */
static int vector_bits(const char *mnemonic, const char *operands, bool touches_memory) {
    if (list_matches("*z[0-9].*,*z[1-3][0-9].*", operands))
        return SCALABLE;
    if (touches_memory && list_matches("q[0-9]*", operands))
        return 128;
    if (list_matches("mov,movi,mvni,eor,bi[ft],bsl", mnemonic))
        return 0;
    if (list_matches("*.16b*,*.8h*,*.4s*,*.2d*", operands))
        return 128;
    return list_matches("*.8b*,*.4h*,*.2s*", operands) ? 64 : 0;
}

instruction aarch64_decode(const listed_instruction *whole) {
    const char *listed = whole->words;
    instruction in = {.address = {.base = NO_REGISTER, .index = NO_REGISTER}};
    const size_t length = strcspn(listed, " \t");
    const char *operands = listed + length + strspn(listed + length, " \t");
    memcpy(in.mnemonic, listed, length < sizeof in.mnemonic ? length : sizeof in.mnemonic - 1);
    in.loads = starts_with(in.mnemonic, "ld");
    in.stores = starts_with(in.mnemonic, "st");
    in.vector_bits = vector_bits(in.mnemonic, operands, in.loads || in.stores);
    in.is_conditional_branch = list_matches("b.*,[ct]bz,[ct]bnz", in.mnemonic);
    in.is_prefetch = starts_with(in.mnemonic, "prf");
    in.is_non_temporal = starts_with(in.mnemonic, "stn");
    return in;
}
