/* The parser of references, on preprocessed text. */
#include "prototype/prototype.h"
#include "../fuzz/parsers.h"
#include "base/hash.h"
#include "unit.h"

enum { TRIES = 2000 };

static prototype parsed;
static uint32_t seed = 1;

static const char *one_of(const char *const choices[], size_t count) {
    return choices[draw_below(&seed, count)];
}
#define ONE_OF(...) one_of((const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))
#define GAP ONE_OF(" ", "\n", " \t", "\r\n  ")

static const char *fact(size_t number, int which) {
    return parsed.parameters[number].facts[which].spelling.s;
}

TEST(any_spelling_of_a_prototype_gives_its_parameters) {
    for (int i = 0; i < TRIES; i++) {
        const char *type = ONE_OF("float", "unsigned long long", "uint8_t", "T"),
                   *qualifier = ONE_OF("", "const ");
        const char *declarator =
            ONE_OF("*x", "* restrict x", "*const x", "x[]", "x[m]", "x[static m][m + (1)]");
        text source = text_of(
            "%s%s%s void f%s(%sint m,%s%s%s %s%s)%s{ if (m) { x = \"}\"; } }%s",
            ONE_OF("", "int g(int);", "struct s { int a; } v = {1};", "static int h(int a) { return a; }"),
            GAP, ONE_OF("", "extern", "__attribute__((cold, aligned(8)))"), ONE_OF("", " "),
            ONE_OF("", "const "), GAP, qualifier, type, declarator, GAP, GAP,
            ONE_OF("", "int main(void) {}"));
        assert_true(prototype_parse(&parsed, source.s, NULL, &(error){0}));
        assert_string_equal(parsed.function.name.s, "f");
        assert_string_equal(parsed.function.spelling.s, "void");
        assert_int_equal(parsed.count, 2);
        assert_true(!is_array(&parsed.parameters[0]) && is_array(&parsed.parameters[1]));
        assert_string_equal(parsed.parameters[1].name.s, "x");
        assert_string_equal(parsed.parameters[1].spelling.s, type);
        assert_int_equal((parsed.parameters[1].marks & ISALAB_IS_CONST) != 0, *qualifier != 0);
        assert_string_equal(fact(1, ISALAB_LENGTH), strstr(declarator, "][")   ? "m * (m + (1))"
                                                    : strstr(declarator, "[m") ? "m"
                                                                               : "");
    }
}

TEST(a_pragma_keeps_its_expression_and_its_line) {
    const char *source = "# 1 \"f.c\"\n# 1 \"h.h\" 1 3\nint in_header(int n) {}\n# 7 \"f.c\" 2\n"
                         "#pragma isalab values( x , -0.5..MAX(n, 2) );\n#pragma isalab types(f32, u8)\n"
                         "void f(int n, T *x) {\n#pragma isalab flops(2 * n)\n}";
    assert_true(prototype_parse(&parsed, source, NULL, &(error){0}));
    assert_string_equal(parsed.file.s, "\"f.c\"");
    assert_string_equal(fact(1, ISALAB_LOW), "-0.5");
    assert_string_equal(fact(1, ISALAB_HIGH), "MAX(n, 2)");
    assert_int_equal(parsed.parameters[1].facts[ISALAB_LOW].line, 7);
    assert_int_equal(parsed.types, 1 << F32 | 1 << U8);
    assert_string_equal(parsed.function.facts[ISALAB_FLOPS].spelling.s, "2 * n");
}

TEST(each_of_several_functions_has_its_own_pragmas) {
    const char *source = "#pragma isalab length(x, 1)\nvoid f(int n, int *x) {}\n"
                         "#pragma isalab length(x, 2)\nstatic int h(int a) {}\nvoid g(int n, int *x) {}";
    assert_true(prototype_parse(&parsed, source, "f", &(error){0}));
    assert_string_equal(fact(1, ISALAB_LENGTH), "1");
    assert_true(prototype_parse(&parsed, source, "g", &(error){0}));
    assert_string_equal(fact(1, ISALAB_LENGTH), "2");
}

TEST(damaged_source_is_refused_or_read_soundly) {
    const char *whole = "# 1 \"f.c\"\ntypedef float real;\n#pragma isalab values(x, 0..9)\n"
                        "real f(int n, const real x[n + 1], int *y) { return 'x'; }";
    for (int i = 0; i < 10 * TRIES; i++) {
        size_t start = draw_below(&seed, strlen(whole) + 1), end = start + draw_below(&seed, 6);
        const char *noise = ONE_OF("", "(", ")", "[", "]", "{", "}", ",", ";", "*", "\"", "'", "\\", "#",
                                   "\n", "..", " __attribute__ ");
        text source = text_of("%.*s%s%s", (int)start, whole, noise, end < strlen(whole) ? whole + end : "");
        if (prototype_flaw(source.s))
            fail_msg("'%s' breaks this: %s", source.s, prototype_flaw(source.s));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_spelling_of_a_prototype_gives_its_parameters),
        cmocka_unit_test(a_pragma_keeps_its_expression_and_its_line),
        cmocka_unit_test(each_of_several_functions_has_its_own_pragmas),
        cmocka_unit_test(damaged_source_is_refused_or_read_soundly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
