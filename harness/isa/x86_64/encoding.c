/* What the first bytes of an x86-64 instruction say about it. */
#include "isa/x86_64/decode.h"

enum { VEX2 = 0xC5, VEX3 = 0xC4, EVEX = 0x62 };

/* AVX-512's instructions for mask registers have the older VEX encoding. */
static bool is_mask_instruction(const unsigned char *code) {
    int map = code[0] == VEX2 ? 1 : code[1] & 0x1F, opcode = code[code[0] == VEX2 ? 2 : 3];
    if (map == 3)
        return opcode >= 0x30 && opcode <= 0x33;
    return map == 1 && ((opcode >= 0x41 && opcode <= 0x4B) || (opcode >= 0x90 && opcode <= 0x99));
}

/* An instruction's first byte tells its encoding, and so the generation that it belongs to. */
const char *x86_64_flags_for(const unsigned char code[8]) {
    const bool is_vex = code[0] == VEX2 || code[0] == VEX3;
    return code[0] == EVEX || (is_vex && is_mask_instruction(code)) ? "avx512f" : is_vex ? "avx,avx2" : "";
}

/* qemu 7.2 loads the lanes that vmaskmov and vpmaskmov leave out. */
bool x86_64_is_masked_move(const unsigned char code[8]) {
    return code[0] == VEX3 && (code[1] & 0x1F) == 2 && ((code[3] & 0xFE) == 0x2C || code[3] == 0x8C);
}

/* SSE tells the precisions apart by a prefix, which can be swapped or made a harmless one, but not added. AVX
 * keeps that prefix in two bits, and has a bit W that fused and 512-bit instructions set for doubles. */
bool x86_64_change_precision(const char *mnemonic, const unsigned char code[3], bool to_double,
                             code_patch *patch, text *changed) {
    enum { W = 0x80, PREFIX_BIT = 1, DOUBLES = 0x66, HARMLESS = 0x3E };
    const char *name = mnemonic + (mnemonic[0] == 'v');
    size_t last = strlen(mnemonic) - 1;
    if (!list_matches("add[sp][sd],sub[sp][sd],mul[sp][sd],div[sp][sd],sqrt[sp][sd],min[sp][sd],max[sp][sd],"
                      "cmp*[sp][sd],*comis[sd],movs[sd],fm*[sp][sd],fnm*[sp][sd]",
                      name) ||
        mnemonic[last] == (to_double ? 'd' : 's'))
        return false;
    int bits = name[0] == 'f' ? W : code[0] == EVEX ? W | PREFIX_BIT : PREFIX_BIT;
    *patch = (code_patch){code[0] == VEX2 ? 1 : code[0] == VEX3 || code[0] == EVEX ? 2 : 0, 0};
    patch->byte = (unsigned char)(code[0] == DOUBLES ? HARMLESS : code[patch->offset] ^ bits);
    *changed = text_of("%.*s%c", (int)last, mnemonic, to_double ? 'd' : 's');
    return patch->offset || code[0] == DOUBLES || (code[0] | PREFIX_BIT) == 0xF3;
}
