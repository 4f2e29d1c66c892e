/* How a prototype is matched with a workload, and rows with the parts of an assignment. */
#include "unit.h"

#include "base/program.h"
#include "grade/marks.h"
#include "reference/register.h"
#include "registry/interface.h"
#include <stdlib.h>

/* A parameter is a letter and then its name: i for an int, f for a float, p for a pointer to floats and c for
 * one to const floats. The first word is the result, or v for none. */
static text orders_for(const char *name, const char *prototype) {
    const workload *w = workload_named(name);
    interface own = {.spelling = {"known"}};
    text words = text_of("%s", prototype), found = {""};
    interface_value *next = &own.result;
    for (char *rest = words.s, *word; (word = strsep(&rest, " "));) {
        *next = (interface_value){.form = *word == 'v'          ? IS_VOID
                                          : strchr("pc", *word) ? IS_POINTER
                                                                : IS_NUMBER,
                                  *word == 'i' ? I32 : F32,
                                  *word == 'c'};
        snprintf(next->name, sizeof next->name, "%s", word + 1);
        next = rest ? &own.parameters[own.count++] : NULL;
    }
    const order_list fitting = orders_that_fit(&own, w, F32, false);
    for (size_t i = 0; i < fitting.count; i++)
        text_join(&found, " ", order_text(&fitting.items[i], w).s);
    return found;
}

TEST(names_and_types_give_the_order_of_arguments) {
    assert_string_equal(orders_for("dot", "f cB in ca").s, "b,n,a");
    assert_string_equal(orders_for("dot", "f cu cv icount").s, "a,b,n b,a,n");
    assert_string_equal(orders_for("dot", "v p ca cb i").s, "result,a,b,n");
    assert_string_equal(orders_for("copy", "v p c i").s, "dst,src,n");
    assert_string_equal(orders_for("copy", "v in pdst psrc").s, "n,dst,src n,src,dst");
}

TEST(another_interface_has_no_order) {
    assert_string_equal(orders_for("dot", "f cu cv fcount").s, "");
    assert_string_equal(orders_for("dot", "v in ca cb").s, "");
    assert_string_equal(orders_for("dot", "f in ca cb istride").s, "");
    assert_string_equal(orders_for("copy", "v in csrc cdst").s, "");
}

static const assignment LAB = {.parts = {{{"any"}, {"asm"}, .points = 10},
                                         {{"avx"},
                                          {"asm"},
                                          .widths = 1 << 256 / WIDTH_STEP,
                                          .points = 40,
                                          .deductible = 1 << TAILS,
                                          .deductions = {[TAILS] = 15},
                                          .thresholds = {{2, 5}},
                                          .threshold_count = 1}},
                               .part_count = 2};

/* "?" if it is not known. */
static text score_of(const assignment *a, const char *rows) {
    const grading g = {.run = {.sizes = (size_t[]){8}, .size_count = 1}, .assignment = a};
    const int file = memory_file();
    stored_card card = {0};
    dprintf(file, "function,language,vector_bits,verdict,answer,tails,speedup_8\n%s", rows);
    assert_true(table_read_path(&card.rows, memory_path(file).s, "function", &(error){0}));
    const mark m = mark_of(&card, &g, true);
    card_free(&card);
    return m.is_known ? points_text(m.score) : text_of("?");
}

TEST(a_function_serves_the_one_part_that_makes_the_total_highest) {
    assert_string_equal(score_of(&LAB, "f,asm,256,PASS,PASS,PASS,2\n").s, "45");
    assert_string_equal(score_of(&LAB, "f,asm,256,PASS,PASS,PASS,1.9\nf,asm,256,PASS,PASS,PASS,1\n").s, "40");
    assert_string_equal(score_of(&LAB, "f,asm,256,PASS,PASS,PASS,2\ng,asm,0,PASS,PASS,PASS,9\n").s, "55");
    assert_string_equal(score_of(&LAB, "f,asm,256,FAIL,PASS,FAIL,0\ng,asm,256,FAIL,FAIL,PASS,\n").s, "25");
    assert_string_equal(score_of(&LAB, "f,c,256,PASS,PASS,PASS,9\n").s, "0");
}

TEST(a_score_is_unknown_only_if_it_turns_on_what_was_not_graded) {
    assert_string_equal(score_of(&LAB, "f,asm,256,PASS,PASS,PASS,\n").s, "?");
    assert_string_equal(score_of(&LAB, "f,asm,,PASS,PASS,PASS,2\n").s, "?");
    assert_string_equal(score_of(&LAB, ",,,SKIP,SKIP,SKIP,\n").s, "?");
    assert_string_equal(score_of(&LAB, "f,asm,0,PASS,PASS,PASS,\ng,cuda,,SKIP,SKIP,SKIP,\n").s, "10");
    assert_string_equal(score_of(NULL, "f,asm,,PASS,PASS,PASS,\ng,cuda,,SKIP,SKIP,SKIP,\n").s, "?");
    assert_string_equal(score_of(NULL, "f,asm,,FAIL,FAIL,PASS,\ng,cuda,,SKIP,SKIP,SKIP,\n").s, "0");
    assert_string_equal(score_of(NULL, "f,asm,,PASS,PASS,PASS,\ng,asm,,SKIP,SKIP,SKIP,\n").s, "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_and_types_give_the_order_of_arguments),
        cmocka_unit_test(another_interface_has_no_order),
        cmocka_unit_test(a_function_serves_the_one_part_that_makes_the_total_highest),
        cmocka_unit_test(a_score_is_unknown_only_if_it_turns_on_what_was_not_graded),
    };
    if (!references_open(false, &(error){0}))
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
