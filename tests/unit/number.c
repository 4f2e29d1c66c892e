#include "base/number.h"
#include "unit.h"
#include <string.h>

/* 0 stands for no number. */
static void reads_as(const char *field, double with_point, double with_comma) {
    number_reading r = read_number(field);
    assert_near(isnan(r.with_point) ? 0 : r.with_point, with_point, 1e-12);
    assert_near(isnan(r.with_comma) ? 0 : r.with_comma, with_comma, 1e-12);
}

TEST(most_numbers_can_be_read_only_one_way) {
    reads_as("1234", 1234, 1234);
    reads_as("1234.5", 1234.5, 0);
    reads_as("0,125", 0, 0.125);
    reads_as("1,234.5", 1234.5, 0);
    reads_as("-1.234,5", 0, -1234.5);
    reads_as("1 234\u202F567,5", 0, 0); /* two kinds of space */
    reads_as("1\u202F234\u202F567,5", 0, 1234567.5);
    reads_as("1'234.5", 1234.5, 0);
    reads_as("1.048.576", 0, 1048576);
    reads_as("1,234E-03", 0, 0.001234);
    reads_as("1234,567", 0, 1234.567);
}

TEST(three_digits_after_one_separator_can_be_read_two_ways) {
    reads_as("1,234", 1234, 1.234);
    reads_as("12.345", 12.345, 12345);
}

TEST(misplaced_separators_are_no_number) {
    const char *fields[] = {"", "ms", "1,23,456", "1.2.3", "1,234.567,8", "12 34", "-", "nan"};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        reads_as(fields[i], 0, 0);
}

TEST(a_unit_follows_with_or_without_a_space) {
    assert_true(seconds_in(read_number("5ms").rest) == 1e-3);
    assert_true(seconds_in(read_number("5e3\u00A0\u03BCs ").rest) == 1e-6);
    assert_true(seconds_in("seconds ago") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(most_numbers_can_be_read_only_one_way),
        cmocka_unit_test(three_digits_after_one_separator_can_be_read_two_ways),
        cmocka_unit_test(misplaced_separators_are_no_number),
        cmocka_unit_test(a_unit_follows_with_or_without_a_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
