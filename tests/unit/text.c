#include "base/text.h"
#include "base/error.h"
#include "unit.h"
#include <limits.h>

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

TEST(a_full_text_ends_in_an_ellipsis) {
    text t = {""};
    for (int i = 0; i < 100; i++)
        text_join(&t, ", ", "item");
    assert_true(is_shortened(&t));
    assert_string_equal(t.s + sizeof t.s - sizeof "item…", "item…");
    text fits = text_of("%*s", (int)sizeof t.s - 1, "end");
    assert_false(is_shortened(&fits));
    assert_mentions(fits.s, "end");
}

TEST(shortening_splits_no_character) {
    for (int lead = 0; lead < 4; lead++) {
        text t = text_of("%*s", lead, "");
        for (int i = 0; i < 200; i++)
            text_append(&t, "𝄞");
        text_append(&t, ")");
        assert_true(is_shortened(&t) && is_utf8(t.s) && is_utf8(excerpt(t.s).s));
        assert_string_equal(strstr(t.s, "…"), "…");
        assert_string_equal(strstr(excerpt(t.s).s, "…"), "…");
    }
    assert_string_equal(excerpt("short").s, "short");
}

TEST(an_error_keeps_the_longest_path_and_its_cause) {
    error e;
    error_set(&e, EXIT_USAGE, "cannot read %*s: the cause", PATH_MAX, "file");
    assert_mentions(e.text, "file: the cause");
    error_set(&e, EXIT_USAGE, "%*s", 3 * PATH_MAX, "");
    assert_mentions(e.text, " …");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_keep_three_digits),
        cmocka_unit_test(times_change_unit_where_rounding_reaches_1000),
        cmocka_unit_test(a_full_text_ends_in_an_ellipsis),
        cmocka_unit_test(shortening_splits_no_character),
        cmocka_unit_test(an_error_keeps_the_longest_path_and_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
