/* What the decoder makes of x86-64's instructions. */
#include "isa/isa.h"
#include "unit.h"
#include <stdlib.h>

enum { RAX, RCX, RDX, RSI = 6, R9 = 9 };
#define VECTOR(number) REGISTER(FIRST_VECTOR + (number))
#define GENERAL_OR_VECTOR (REGISTER_RANGE(0, 15) | REGISTER_RANGE(FIRST_VECTOR, REGISTER_COUNT - 1))

/* From its bytes in hexadecimal, which a space and its assembly follow. */
static instruction decoded(const char *written) {
    listed_instruction listed = {0x1000, .words = ""};
    for (; *written != ' '; written += 2)
        listed.code[listed.length++] = (unsigned char)strtoul(text_of("%.2s", written).s, NULL, 16);
    return isa_named("x86_64")->decode(&listed);
}

TEST(operands_are_read_and_written) {
    static const struct {
        const char *listed;
        register_set reads, writes;
        bool loads, stores;
    } cases[] = {
        {"4401c8 add eax,r9d", REGISTER(RAX) | REGISTER(R9), REGISTER(RAX), false, false},
        {"8b06 mov eax,DWORD PTR [rsi]", 0, REGISTER(RAX), true, false},
        {"0106 add DWORD PTR [rsi],eax", REGISTER(RAX), 0, true, true},
        {"833e00 cmp DWORD PTR [rsi],0x0", 0, 0, true, false},
        {"31c0 xor eax,eax", 0, REGISTER(RAX), false, false},
        {"488d148e lea rdx,[rsi+rcx*4]", REGISTER(RSI) | REGISTER(RCX), REGISTER(RDX), false, false},
        {"6bc103 imul eax,ecx,0x3", REGISTER(RCX), REGISTER(RAX), false, false},
        {"f7f9 idiv ecx", REGISTER(RAX) | REGISTER(RCX) | REGISTER(RDX), REGISTER(RAX) | REGISTER(RDX), false,
         false},
        {"f30f1006 movss xmm0,DWORD PTR [rsi]", 0, VECTOR(0), true, false},
        {"f30f10c1 movss xmm0,xmm1", VECTOR(0) | VECTOR(1), VECTOR(0), false, false},
        {"f30f2ac0 cvtsi2ss xmm0,eax", VECTOR(0) | REGISTER(RAX), VECTOR(0), false, false},
        {"c5f458c2 vaddps ymm0,ymm1,ymm2", VECTOR(1) | VECTOR(2), VECTOR(0), false, false},
        {"6261744958f1 vaddps zmm30{k1},zmm1,zmm1", VECTOR(30) | VECTOR(1), VECTOR(30), false, false},
        {"626174c958f1 vaddps zmm30{k1}{z},zmm1,zmm1", VECTOR(1), VECTOR(30), false, false},
        {"c4e275b806 vfmadd231ps ymm0,ymm1,YMMWORD PTR [rsi]", VECTOR(0) | VECTOR(1), VECTOR(0), true, false},
        {"62f17c491106 vmovups ZMMWORD PTR [rsi]{k1},zmm0", VECTOR(0), 0, false, true},
        {"8706 xchg DWORD PTR [rsi],eax", REGISTER(RAX), REGISTER(RAX), true, true},
        {"51 push rcx", REGISTER(RCX), 0, false, true},
        {"0f188e00020000 prefetcht0 BYTE PTR [rsi+0x200]", 0, 0, false, false},
        {"660f1f0400 nop WORD PTR [rax+rax*1+0x0]", 0, 0, false, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        instruction in = decoded(cases[i].listed);
        if ((in.reads & GENERAL_OR_VECTOR) != cases[i].reads ||
            (in.writes & GENERAL_OR_VECTOR) != cases[i].writes || in.loads != cases[i].loads ||
            in.stores != cases[i].stores || !in.is_modelled)
            fail_msg("%s", cases[i].listed);
    }
}

TEST(addresses_have_their_parts) {
    instruction in = decoded("428b448ee0 mov eax,DWORD PTR [rsi+r9*4-0x20]");
    assert_int_equal(in.address.base, RSI);
    assert_int_equal(in.address.index, R9);
    assert_int_equal(in.address.scale, 4);
    assert_int_equal(in.address.displacement, -0x20);
    in = decoded("8b05002f0000 mov eax,DWORD PTR [rip+0x2f00]");
    assert_int_equal(in.address.base, NO_REGISTER);
    assert_int_equal(in.address.displacement, 0x1000 + 6 + 0x2f00);
}

TEST(only_work_on_several_elements_has_a_width) {
    assert_int_equal(decoded("f30f58c1 addss xmm0,xmm1").vector_bits, 0);
    assert_int_equal(decoded("0f28c1 movaps xmm0,xmm1").vector_bits, 0);
    assert_int_equal(decoded("0f5406 andps xmm0,XMMWORD PTR [rsi]").vector_bits, 0);
    assert_int_equal(decoded("660f383dc1 pmaxsd xmm0,xmm1").vector_bits, 128);
    assert_int_equal(decoded("0f110e movups XMMWORD PTR [rsi],xmm1").vector_bits, 128);
    assert_int_equal(decoded("c5fc5ac1 vcvtps2pd ymm0,xmm1").vector_bits, 256);
    assert_int_equal(decoded("62f17d58fe06 vpaddd zmm0,zmm0,DWORD BCST [rsi]").vector_bits, 512);
}

TEST(what_is_not_known_says_so) {
    assert_false(decoded("d806 fadd DWORD PTR [rsi]").is_modelled);
    assert_false(decoded("06 (bad)").is_modelled);
    assert_false(decoded("d8c9 fmul st,st(1)").is_modelled);
}

TEST(hazards_are_known_by_their_instructions) {
    assert_int_equal(decoded("f7f9 idiv ecx").hazard, DIVISION);
    assert_int_equal(decoded("c5fd51c1 vsqrtpd ymm0,ymm1").hazard, SQUARE_ROOT);
    assert_int_equal(decoded("f00106 lock add DWORD PTR [rsi],eax").hazard, LOCKED_ACCESS);
    assert_int_equal(decoded("c4e26d92048e vgatherdps ymm0,[rsi+ymm1*4],ymm2").hazard, GATHER);
    assert_int_equal(decoded("f20f7cc0 haddps xmm0,xmm0").hazard, HORIZONTAL_SUM);
    assert_int_equal(decoded("0f52c1 rsqrtps xmm0,xmm1").hazard, NO_HAZARD);
    assert_int_equal(decoded("0f58c1 addps xmm0,xmm1").upper, KEEPS_UPPER);
    assert_int_equal(decoded("c5f458c1 vaddps ymm0,ymm1,ymm1").upper, FILLS_UPPER);
    assert_int_equal(decoded("c5f058c1 vaddps xmm0,xmm1,xmm1").upper, IGNORES_UPPER);
    assert_int_equal(decoded("c5f877 vzeroupper").upper, CLEARS_UPPER);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(operands_are_read_and_written),
                                       cmocka_unit_test(addresses_have_their_parts),
                                       cmocka_unit_test(only_work_on_several_elements_has_a_width),
                                       cmocka_unit_test(hazards_are_known_by_their_instructions),
                                       cmocka_unit_test(what_is_not_known_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
