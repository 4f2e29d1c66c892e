/* The parsers on seeded random inputs: right ones must give what was meant, and damaged ones no harm. */
#include "../fuzz/parsers.h"
#include "base/hash.h"
#include "unit.h"

enum { TRIES = 3000 };

static uint32_t seed = 1;

static size_t below(size_t limit) {
    return draw_below(&seed, limit);
}

/* In any of the ways that it may be written. */
static text spelled(size_t n) {
    size_t power = below(30), round = (size_t)1 << power;
    return below(2) ? text_of("%zu", n)
                    : text_of("2^%zu%c%zu", power, n < round ? '-' : '+', n < round ? round - n : n - round);
}

/* Characters that mean something to a parser are the likeliest to upset one. */
static text noise(size_t longest) {
    static const char alphabet[] = "0123456789^+-.,;:x() \t\"'=@ab\r\n\xC2\xA0";
    text t = {""};
    for (size_t i = 0, length = below(longest + 1); i < length; i++)
        t.s[i] = alphabet[below(sizeof alphabet - 1)];
    return t;
}

TEST(any_spelling_of_sizes_gives_them_in_order) {
    for (int i = 0; i < TRIES; i++) {
        size_t low = 1 + below(1 << 20), high = low + 1 + below(1 << 30), *sizes, count;
        text first = spelled(high), second = spelled(low);
        assert_true(
            parse_sizes(text_of("%s,%s,%zu", first.s, second.s, high).s, &sizes, &count, &(error){0}));
        assert_int_equal(count, 2);
        assert_true(sizes[0] == low && sizes[1] == high);
        free(sizes);
    }
}

TEST(any_slice_of_a_dense_array_is_a_shape_and_none_that_overlaps) {
    for (int i = 0; i < TRIES; i++) {
        isalab_shape s = shape_of_rank(2 + below(ISALAB_MAX_RANK - 1)), read;
        for (size_t d = 0, dense = 1; d < s.rank; d++) {
            s.extent[d] = 2 + below(50);
            s.src_stride[d] = below(1000);
            s.dst_stride[d] = dense;
            dense *= s.extent[d] + below(3);
        }
        assert_true(shape_parse(&read, shape_text(&s).s, &(error){0}));
        assert_memory_equal(&read, &s, sizeof s);
        s.dst_stride[1] = s.extent[0] - 1;
        assert_false(shape_parse(&read, shape_text(&s).s, &(error){0}));
    }
}

TEST(any_field_that_is_written_reads_back) {
    for (int i = 0; i < TRIES; i++) {
        const char *path;
        text field = noise(12);
        FILE *out = new_input(&path);
        fputs("a,b\nx,", out);
        csv_last_field(out, field.s);
        fclose(out);
        table t;
        assert_true(table_read_path(&t, path, "a,b", &(error){0}));
        assert_int_equal(t.rows, 1);
        assert_string_equal(table_get(&t, 0, "b"), field.s);
        table_free(&t);
    }
}

TEST(damaged_input_is_refused_or_read_soundly) {
    static const char *const whole[] = {"2^10..2^12,1003,2^20+7", "30x20x2:1x34x0:1x30x600",
                                        "a;b\r\n\"1,5\";x\r\n2;'=y",
                                        "nbf,task,start,length\n40,a,0,6\n,a,34,6\n40,b,,\n"};
    for (size_t i = 0; i < TRIES * COUNT_OF(whole); i++) {
        const char *from = whole[i % COUNT_OF(whole)];
        size_t start = below(strlen(from) + 1), end = start + below(3);
        text input = text_of("%.*s%s%s", (int)start, from, noise(3).s, end < strlen(from) ? from + end : "");
        const char *flaw = any_flaw(input.s, strlen(input.s));
        if (flaw)
            fail_msg("'%s' breaks this: %s", input.s, flaw);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_spelling_of_sizes_gives_them_in_order),
        cmocka_unit_test(any_slice_of_a_dense_array_is_a_shape_and_none_that_overlaps),
        cmocka_unit_test(any_field_that_is_written_reads_back),
        cmocka_unit_test(damaged_input_is_refused_or_read_soundly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
