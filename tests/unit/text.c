#include "base/text.h"
#include "unit.h"

TEST(numbers_keep_three_digits) {
    assert_string_equal(number_text(0.012345).s, "0.0123");
    assert_string_equal(number_text(9.996).s, "10.0");
    assert_string_equal(number_text(3352.3).s, "3352");
}

TEST(times_change_unit_where_rounding_reaches_1000) {
    assert_string_equal(seconds_text(999.4e-6).s, "999 µs");
    assert_string_equal(seconds_text(999.6e-6).s, "1.00 ms");
    assert_string_equal(seconds_text(2.5e-10).s, "0.250 ns");
    assert_string_equal(duration_text(119.6).s, "2 min 00 s");
}

TEST(a_full_text_is_cut_short) {
    text t = {""};
    for (int i = 0; i < 100; i++)
        text_join(&t, ", ", "item");
    assert_int_equal(strlen(t.s), sizeof t.s - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_keep_three_digits),
        cmocka_unit_test(times_change_unit_where_rounding_reaches_1000),
        cmocka_unit_test(a_full_text_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
