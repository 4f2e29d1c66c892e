/* Which x86-64 CPU this is, and what it can run. */
#include "isa/isa.h"

#include "base/system.h"
#include "isa/arithmetic.h"
#include "isa/traffic.h"
#include <immintrin.h>
#include <signal.h>
#include <stdlib.h>

const char isa_flags_key[] = "flags";

/* Virtual machines often hide the model's name, but not its numbers. */
text isa_cpu_model(void) {
    char *name = system_field("/proc", "cpuinfo", "model name");
    text model =
        text_of("%s (family %zu model %zu)", name, system_number("/proc", "cpuinfo", "cpu family", 0),
                system_number("/proc", "cpuinfo", "model", 0));
    free(name);
    return model;
}

bool isa_ask_cpu(const char *flag, bool *has) {
#define ASK_CPU(linux_name, compiler_name)                                                                   \
    if (same(flag, linux_name))                                                                              \
    return *has = __builtin_cpu_supports(compiler_name), true
    ASK_CPU("ssse3", "ssse3");
    ASK_CPU("sse4_1", "sse4.1");
    ASK_CPU("sse4_2", "sse4.2");
    ASK_CPU("avx", "avx");
    ASK_CPU("avx2", "avx2");
    ASK_CPU("fma", "fma");
    ASK_CPU("bmi2", "bmi2");
    ASK_CPU("avx512f", "avx512f");
    return false;
}

/* AVX-512's instructions for mask registers have the older VEX encoding. */
static bool is_mask_instruction(const unsigned char *code) {
    int map = code[0] == 0xC5 ? 1 : code[1] & 0x1F, opcode = code[code[0] == 0xC5 ? 2 : 3];
    if (map == 3)
        return opcode >= 0x30 && opcode <= 0x33;
    return map == 1 && ((opcode >= 0x41 && opcode <= 0x4B) || (opcode >= 0x90 && opcode <= 0x99));
}

/* An instruction's first byte tells its encoding, and so the generation that it belongs to. */
const char *isa_missing_flag(const crash *c) {
    bool evex = c->code[0] == 0x62, vex = c->code[0] == 0xC4 || c->code[0] == 0xC5;
    if (c->signal != SIGILL)
        return NULL;
    if ((evex || (vex && is_mask_instruction(c->code))) && !__builtin_cpu_supports("avx512f"))
        return "avx512f";
    if (vex && !__builtin_cpu_supports("avx"))
        return "avx";
    return vex && !__builtin_cpu_supports("avx2") ? "avx2" : NULL;
}

// clang-format off
DEFINE_ARITHMETIC(in_xmm, 16, )
DEFINE_ARITHMETIC(in_ymm, 32, __attribute__((target("avx2,fma"))))
DEFINE_ARITHMETIC(in_zmm, 64, __attribute__((target("avx512f"))))

double isa_do_arithmetic(arithmetic_type type) {
    bool has_fma = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return (__builtin_cpu_supports("avx512f") ? in_zmm : has_fma ? in_ymm : in_xmm)[type]();
}

DEFINE_TRAFFIC(move_in_xmm, __m128i, _mm_stream_si128)
__attribute__((target("avx"))) DEFINE_TRAFFIC(move_in_ymm, __m256i, _mm256_stream_si256)
__attribute__((target("avx512f"))) DEFINE_TRAFFIC(move_in_zmm, __m512i, _mm512_stream_si512)

void isa_move_lines(const traffic *t) {
    (__builtin_cpu_supports("avx512f") ? move_in_zmm : __builtin_cpu_supports("avx") ? move_in_ymm : move_in_xmm)(t);
    _mm_sfence();
}
// clang-format on

bool isa_can_fuse(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

/* SSE tells the precisions apart by a prefix, which can be swapped or made a harmless one, but not added. AVX
 * keeps that prefix in two bits, and has a bit W that fused and 512-bit instructions set for doubles. */
bool isa_change_precision(const char *mnemonic, const unsigned char code[3], bool to_double,
                          code_patch *patch, text *changed) {
    enum { W = 0x80, PREFIX_BIT = 1, VEX2 = 0xC5, VEX3 = 0xC4, EVEX = 0x62, DOUBLES = 0x66, HARMLESS = 0x3E };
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
