/* What the decoder makes of objdump's lines. */
#include "isa/isa.h"
#include "unit.h"

enum { RAX, RCX, RDX, RSI = 6, R9 = 9 };
#define VECTOR(number) REGISTER(FIRST_VECTOR + (number))
#define GENERAL_OR_VECTOR (REGISTER_RANGE(0, 15) | REGISTER_RANGE(FIRST_VECTOR, REGISTER_COUNT - 1))

TEST(operands_are_read_and_written) {
    static const struct {
        const char *listed;
        register_set reads, writes;
        bool loads, stores;
    } cases[] = {
        {"add    eax,r9d", REGISTER(RAX) | REGISTER(R9), REGISTER(RAX), false, false},
        {"mov    eax,DWORD PTR [rsi]", 0, REGISTER(RAX), true, false},
        {"add    DWORD PTR [rsi],eax", REGISTER(RAX), 0, true, true},
        {"cmp    DWORD PTR [rsi],0x0", 0, 0, true, false},
        {"xor    eax,eax", 0, REGISTER(RAX), false, false},
        {"lea    rdx,[rsi+rcx*4]", REGISTER(RSI) | REGISTER(RCX), REGISTER(RDX), false, false},
        {"imul   eax,ecx,0x3", REGISTER(RCX), REGISTER(RAX), false, false},
        {"idiv   ecx", REGISTER(RAX) | REGISTER(RCX) | REGISTER(RDX), REGISTER(RAX) | REGISTER(RDX), false,
         false},
        {"movss  xmm0,DWORD PTR [rsi]", 0, VECTOR(0), true, false},
        {"movss  xmm0,xmm1", VECTOR(0) | VECTOR(1), VECTOR(0), false, false},
        {"cvtsi2ss xmm0,eax", VECTOR(0) | REGISTER(RAX), VECTOR(0), false, false},
        {"vaddps ymm0,ymm1,ymm2", VECTOR(1) | VECTOR(2), VECTOR(0), false, false},
        {"vaddps zmm30{k1},zmm1,zmm1", VECTOR(30) | VECTOR(1), VECTOR(30), false, false},
        {"vaddps zmm30{k1}{z},zmm1,zmm1", VECTOR(1), VECTOR(30), false, false},
        {"vfmadd231ps ymm0,ymm1,YMMWORD PTR [rsi]", VECTOR(0) | VECTOR(1), VECTOR(0), true, false},
        {"vmovups ZMMWORD PTR [rsi]{k1},zmm0", VECTOR(0), 0, false, true},
        {"rep movs BYTE PTR es:[rdi],BYTE PTR ds:[rsi]", 0, 0, true, true},
        {"push   rcx", REGISTER(RCX), 0, false, true},
        {"prefetcht0 BYTE PTR [rsi+0x200]", 0, 0, false, false},
        {"data16 cs nop WORD PTR [rax+rax*1+0x0]", 0, 0, false, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        instruction in = isa_named("x86_64")->decode(cases[i].listed);
        if ((in.reads & GENERAL_OR_VECTOR) != cases[i].reads ||
            (in.writes & GENERAL_OR_VECTOR) != cases[i].writes || in.loads != cases[i].loads ||
            in.stores != cases[i].stores || !in.is_modelled)
            fail_msg("%s", cases[i].listed);
    }
}

TEST(addresses_have_their_parts) {
    instruction in = isa_named("x86_64")->decode("mov    eax,DWORD PTR [rsi+r9*4-0x20]");
    assert_int_equal(in.address.base, RSI);
    assert_int_equal(in.address.index, R9);
    assert_int_equal(in.address.scale, 4);
    assert_int_equal(in.address.displacement, -0x20);
    in = isa_named("x86_64")->decode("mov    eax,DWORD PTR [rip+0x2f00]        # 4010 <sum>");
    assert_int_equal(in.address.base, NO_REGISTER);
    assert_int_equal(in.address.displacement, 0x4010);
}

TEST(only_work_on_several_elements_has_a_width) {
    assert_int_equal(isa_named("x86_64")->decode("addss  xmm0,xmm1").vector_bits, 0);
    assert_int_equal(isa_named("x86_64")->decode("movaps xmm0,xmm1").vector_bits, 0);
    assert_int_equal(isa_named("x86_64")->decode("andps  xmm0,XMMWORD PTR [rsi]").vector_bits, 0);
    assert_int_equal(isa_named("x86_64")->decode("pmaxsd xmm0,xmm1").vector_bits, 128);
    assert_int_equal(isa_named("x86_64")->decode("movups XMMWORD PTR [rsi],xmm1").vector_bits, 128);
    assert_int_equal(isa_named("x86_64")->decode("vcvtps2pd ymm0,xmm1").vector_bits, 256);
    assert_int_equal(isa_named("x86_64")->decode("vpaddd zmm0,zmm0,DWORD BCST [rsi]").vector_bits, 512);
}

TEST(what_is_not_known_says_so) {
    assert_false(isa_named("x86_64")->decode("fadd   DWORD PTR [rsi]").is_modelled);
    assert_false(isa_named("x86_64")->decode("(bad)").is_modelled);
    assert_false(isa_named("x86_64")->decode("fmul   st,st(1)").is_modelled);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(operands_are_read_and_written),
                                       cmocka_unit_test(addresses_have_their_parts),
                                       cmocka_unit_test(only_work_on_several_elements_has_a_width),
                                       cmocka_unit_test(what_is_not_known_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
