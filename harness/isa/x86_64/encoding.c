/* What the first bytes of an x86-64 instruction say about it. */
#include "isa/x86_64/decode.h"

enum { VEX2 = 0xC5, VEX3 = 0xC4, EVEX = 0x62 };

static int vex_map(const unsigned char *code) {
    return code[0] == VEX2 ? 1 : code[1] & 0x1F;
}

static int vex_opcode(const unsigned char *code) {
    return code[code[0] == VEX2 ? 2 : 3];
}

/* AVX-512's instructions for mask registers have the older VEX encoding. */
static bool is_mask_instruction(const unsigned char *code) {
    const int map = vex_map(code), opcode = vex_opcode(code);
    if (map == 3)
        return opcode >= 0x30 && opcode <= 0x33;
    return map == 1 && ((opcode >= 0x41 && opcode <= 0x4B) || (opcode >= 0x90 && opcode <= 0x99));
}

/* An instruction's first byte tells its encoding, and so the generation that it belongs to. */
const char *x86_64_flags_for(const unsigned char code[8]) {
    const bool is_vex = code[0] == VEX2 || code[0] == VEX3;
    return code[0] == EVEX || (is_vex && is_mask_instruction(code)) ? "avx512f" : is_vex ? "avx,avx2" : "";
}

/* qemu 7.2 loads a whole vector for masked moves, scalar fused multiplications, cvtdq2pd and the count of a
 * shift, where a CPU loads only what the instruction uses. */
bool x86_64_qemu_reads_too_much(const unsigned char code[8]) {
    enum { REPEAT = 0xF3, ESCAPE = 0x0F, CVTDQ2PD = 0xE6 };
    const bool has_rex = code[1] >> 4 == 4;
    if (code[0] == REPEAT)
        return code[1 + has_rex] == ESCAPE && code[2 + has_rex] == CVTDQ2PD;
    if (code[0] != VEX2 && code[0] != VEX3)
        return false;
    const int opcode = vex_opcode(code), row = opcode >> 4, column = opcode & 0xF;
    const bool is_masked_move = opcode == 0x2C || opcode == 0x2D || opcode == 0x8C,
               is_scalar_fma = row >= 0x9 && row <= 0xB && column >= 9 && column % 2,
               is_shift = row >= 0xD && column >= 1 && column <= (row == 0xE ? 2 : 3);
    return vex_map(code) == 2 ? is_masked_move || is_scalar_fma
                              : vex_map(code) == 1 && (is_shift || opcode == CVTDQ2PD);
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
