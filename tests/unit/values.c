#include "cli/values.h"
#include "base/alloc.h"
#include "base/text.h"
#include "unit.h"
#include <stdlib.h>

/* The sizes in decimal, or the error. */
static text sizes_of(const char *list) {
    size_t *sizes, count;
    error e;
    text found = {""};
    if (parse_sizes(list, &sizes, &count, &e))
        for (size_t i = 0; i < count; i++)
            text_join(&found, " ", text_of("%zu", sizes[i]).s);
    else
        found = text_of("%.200s", e.text);
    free(sizes);
    return found;
}

TEST(sizes_are_sorted_and_distinct) {
    assert_string_equal(sizes_of("2^20+7,1003,2^10-1,1003").s, "1003 1023 1048583");
}

TEST(a_range_doubles_and_includes_its_end) {
    assert_string_equal(sizes_of("2^2..2^5").s, "4 8 16 32");
    assert_string_equal(sizes_of("3..20").s, "3 6 12 20");
}

TEST(a_bad_size_is_named) {
    const char *bad[] = {"2^63",   "-1",     "1x",  "0",    "",         "2^",
                         "2^4-16", "2^4-17", "1e6", "8..4", "2^4..2^x", "18446744073709551617"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_mentions(sizes_of(text_of("5,%s", bad[i]).s).s, text_of("--sizes '%s': expected", bad[i]).s);
}

TEST(a_printed_size_reads_back) {
    for (int power = 1; power < 40; power++)
        for (size_t n = ((size_t)1 << power) - 1; n < ((size_t)1 << power) + 120; n += 7)
            assert_string_equal(sizes_of(size_text(n).s).s, text_of("%zu", n).s);
}

TEST(all_threads_means_the_cores_allowed) {
    int *threads;
    size_t count;
    error e;
    assert_true(parse_threads("all,1,6", 6, &threads, &count, &e));
    assert_int_equal(count, 2);
    assert_int_equal(threads[1], 6);
    free(threads);
    assert_false(parse_threads("7", 6, &threads, &count, &e));
    assert_mentions(e.text, "from 1 to 6");
    free(threads);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_sorted_and_distinct),
        cmocka_unit_test(a_range_doubles_and_includes_its_end),
        cmocka_unit_test(a_bad_size_is_named),
        cmocka_unit_test(a_printed_size_reads_back),
        cmocka_unit_test(all_threads_means_the_cores_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
