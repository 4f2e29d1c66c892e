/* The reader of PTX: what it makes of right text, and that no damaged text harms it. */
#include "../fuzz/ptx.h"
#include "base/alloc.h"
#include "base/hash.h"
#include "simulator/ptx/flow.h"
#include "simulator/regions.h"
#include "unit.h"
#include <stdlib.h>

static const char WHOLE[] =
    ".version 9.0\n.target sm_75\n.address_size 64\n"
    ".const .align 4 .b8 table[8] = {1, 0, 0, 0, 0, 0, 128, 63};\n"
    ".global .align 8 .u64 pointers[2] = {generic(table), generic(table)+4};\n"
    ".extern .shared .align 16 .b8 dynamic[];\n"
    ".func (.param .b32 result) twice(.param .b32 x) { .reg .b32 r; ld.param.b32 r, [x]; st.param.b32 "
    "[result], r; ret; }\n"
    ".visible .entry k(.param .u64 k_param_0, .param .align 4 .b8 k_param_1[12]) .maxntid 64, 2, 1 {\n"
    "  .reg .pred %p<3>; .reg .b32 %r<9>; .reg .b64 %rd<4>; .reg .f32 %f<3>; .local .align 4 .b8 depot[16];\n"
    "  .loc 1 7 3\n  ld.param.u64 %rd1, [k_param_0]; mov.u32 %r1, %tid.y; mov.u64 %rd2, depot;\n"
    "again: // a comment\n"
    "  .loc 2 40 1, function_name $L__info_string0, inlined_at 1 7 3\n"
    "  ld.global.nc.L2::128B.v2.f32 {%f1, %f2}, [%rd1+-8]; fma.rz.ftz.f32 %f1, %f1, 0f40000000, -1.5;\n"
    "  { .reg .pred p; shfl.sync.down.b32 %r2|p, %r1, 1, 31, -1; @p add.cc.u32 %r2, %r2, 0x10; again: }\n"
    "  { .param .b32 a; .param .b32 b; st.param.b32 [a+0], %r2; call.uni (b), twice, (a); }\n"
    "  setp.lt.and.s32 %p1|%p2, %r1, %r2, !%p0; mov.b64 {%r3, _}, %rd1; atom.cas.b32 %r4, [dynamic], 0, 1;\n"
    "  @!%p1 bra again; list: .branchtargets again, done; brx.idx %r1, list;\n"
    "done: bar.red.popc.u32 %r5, 0, %p1; tex.1d.v4.f32.s32 {%f1, %f1, %f1, %f1}, [%rd1, {%r1}]; ret;\n}\n"
    ".file 1 \"hw.cu\"\n.file 2 \"/cuda/bin/../include/intrinsics.h\"\n.section .debug_str { "
    "$L__info_string0: .b8 0 }\n";

static const instruction *first_of(const function *f, opcode op) {
    const instruction *i = f->code;
    while (i->opcode != op)
        assert_true(++i < f->code + f->length);
    return i;
}

TEST(a_module_is_read_whole_and_only_the_texture_is_lacking) {
    module *m = module_read(WHOLE);
    assert_string_equal(m->complaint.s, "");
    function *k = m->functions[1];
    function_decode(m, k);
    assert_true(k->is_kernel && k->most_threads == 128 && k->parameters.items[1].offset == 8);
    const instruction *load = first_of(k, OP_LD), *lack = first_of(k, OP_LACKING);
    assert_true(load->output_count == 2 && load->offset == (uint64_t)-8 && load->place.line == 7);
    assert_string_equal(load->place.file, "hw.cu");
    assert_true(first_of(k, OP_MAD)->rounding == TO_ZERO && first_of(k, OP_MAD)->flags & FLUSHES);
    assert_true(k->code + first_of(k, OP_BRA)->target == load &&
                first_of(k, OP_ATOM)->window == SHARED_WINDOW);
    assert_true(starts_with(lack->lacked, "textures and surfaces") && lack[1].opcode == OP_RET);
    assert_true(can_reach(k, first_of(k, OP_CALL), load) && !can_reach(k, first_of(k, OP_BARRIER), load));
    assert_true(first_of(k, OP_BARRIER)->rank > first_of(k, OP_BRA)->rank);

    const uint64_t *pointers = (const void *)region_around(m->globals[1].address)->data;
    const region *table = region_around(pointers[1]);
    assert_true(pointers[0] == table->start && pointers[1] == table->start + 4);
    assert_memory_equal(table->data + 4, &(float){1}, sizeof(float));
    module_free(m);
    assert_null(ptx_flaw(WHOLE));
}

TEST(a_modifier_that_is_not_known_is_never_passed_over) {
    static const char *const statements[] = {"add.new.s32 r, r, r", "prmt.b32.f4e r, r, r, r",
                                             "bar.sync 1, 64",      "add.s32 r, r, r, r",
                                             "mov.u32 r, %warpsz",  "ld.v2.u32 r, [r]"};
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        char *ptx = new_text(".entry k() { .reg .b32 r; %s; }", statements[i]);
        module *m = module_read(ptx);
        function_decode(m, m->functions[0]);
        assert_int_equal(m->functions[0]->code->opcode, OP_LACKING);
        module_free(m);
        free(ptx);
    }
}

TEST(names_are_as_the_source_has_them) {
    assert_string_equal(plain_name("_ZZ5tiledPKfS0_PfiE4tile").s, "tile");
    assert_string_equal(plain_name("_ZZ1kILi16EEvPfE2s2_0").s, "s2");
    assert_string_equal(plain_name("_Z6reduceILj256EEvPf").s, "reduce");
    assert_string_equal(plain_name("counter").s, "counter");
}

/* A piece of the text is dropped, or replaced with another piece of it. */
TEST(damaged_text_is_refused_or_read_soundly) {
    enum { TRIES = 20000, LONGEST_PIECE = 12 };
    uint32_t seed = 1;
    for (int i = 0; i < TRIES; i++) {
        const size_t length = sizeof WHOLE - 1, start = draw_below(&seed, length),
                     from = draw_below(&seed, length);
        const size_t end = start + draw_below(&seed, i % 50 ? LONGEST_PIECE : length);
        char *ptx = new_text("%.*s%.*s%s", (int)start, WHOLE, (int)draw_below(&seed, LONGEST_PIECE),
                             WHOLE + from, end < length ? WHOLE + end : "");
        const char *flaw = ptx_flaw(ptx);
        if (flaw)
            fail_msg("'%s' breaks this: %s", ptx, flaw);
        free(ptx);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_is_read_whole_and_only_the_texture_is_lacking),
        cmocka_unit_test(a_modifier_that_is_not_known_is_never_passed_over),
        cmocka_unit_test(names_are_as_the_source_has_them),
        cmocka_unit_test(damaged_text_is_refused_or_read_soundly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
