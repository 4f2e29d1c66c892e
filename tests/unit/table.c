/* Writes t.csv in the current folder, which tests/run makes for it. */
#include "base/table.h"
#include "base/alloc.h"
#include "base/text.h"
#include "unit.h"

static bool read_from(const char *contents, table *t, error *e) {
    FILE *out = fopen("t.csv", "w");
    assert_non_null(out);
    fputs(contents, out);
    fclose(out);
    return table_read(t, ".", "t.csv", "name,value", e);
}

static text complaint_about(const char *contents) {
    table t;
    error e;
    assert_false(read_from(contents, &t, &e));
    table_free(&t);
    return text_of("%.200s", e.text);
}

TEST(columns_are_found_by_name_as_a_spreadsheet_saves_them) {
    table t;
    error e;
    assert_true(read_from("\xEF\xBB\xBFvalue,extra,name\r\n\"1,5\",x,a\r\n\r\n2,y,b", &t, &e));
    assert_int_equal(t.rows, 2);
    assert_string_equal(table_get(&t, 0, "value"), "1,5");
    assert_string_equal(table_get(&t, 1, "name"), "b");
    table_free(&t);
}

TEST(damage_is_named_by_line) {
    assert_mentions(complaint_about("name,value\na,1\nb\nc,3\n").s, "t.csv, line 3: 1 comma-separated");
    assert_mentions(complaint_about("name,value\na,\"1\n").s, "line 2: a quote");
    assert_mentions(complaint_about("title\nnames;value\na;1\n").s, "line 2: no column named 'name'");
    assert_mentions(complaint_about("name,value,Value\n").s, "more than one column named 'value'");
    assert_mentions(complaint_about("").s, "no column named 'name'");
}

TEST(any_text_reads_back_and_is_no_formula) {
    const char *texts[] = {"=SUM(A1)", "-O2", "'-O2", "@x", "-1.5", "a,\"b\"\nc", "'", "", " padded "};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text csv = {""};
        FILE *out = fmemopen(csv.s, sizeof csv.s, "w");
        fputs("name,value\n", out);
        csv_field(out, "x");
        csv_last_field(out, texts[i]);
        fclose(out);
        assert_null(strstr(csv.s, ",="));
        table t;
        error e;
        assert_true(read_from(csv.s, &t, &e));
        assert_string_equal(table_get(&t, 0, "value"), texts[i]);
        table_free(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_found_by_name_as_a_spreadsheet_saves_them),
        cmocka_unit_test(damage_is_named_by_line),
        cmocka_unit_test(any_text_reads_back_and_is_no_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
