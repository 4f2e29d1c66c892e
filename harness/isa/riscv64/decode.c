/* Whether a RISC-V instruction loads, stores or branches, and whether it works on vectors, from objdump's
 * text. */
#include "isa/riscv64/decode.h"

instruction riscv64_decode(const listed_instruction *whole) {
    const char *listed = whole->words;
    instruction in = {.address = {.base = NO_REGISTER, .index = NO_REGISTER}};
    const size_t length = strcspn(listed, " \t");
    memcpy(in.mnemonic, listed, length < sizeof in.mnemonic ? length : sizeof in.mnemonic - 1);
    in.loads = list_matches("l[bhwd],l[bhw]u,fl[hwd],vl*", in.mnemonic);
    in.stores = list_matches("s[bhwd],fs[hwd],vse[0-9]*,vsse*,vs[uo]x*,vs[1248]r.v,vsm.v", in.mnemonic);
    in.vector_bits = in.mnemonic[0] == 'v' && !list_matches("vset*,vmv*,vfmv*", in.mnemonic) ? SCALABLE : 0;
    in.is_conditional_branch = list_matches("beq*,bne*,bl[te]*,bg[te]*", in.mnemonic);
    in.is_prefetch = starts_with(in.mnemonic, "prefetch");
    return in;
}
