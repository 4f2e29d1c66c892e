/* The right answers themselves: a kernel's verdict is only as good as these. */
#include "base/alloc.h"
#include "reference/register.h"
#include "studies/benchmark.h"
#include "unit.h"
#include "workload/shape.h"
#include "workload/workload.h"
#include <stdlib.h>

enum { N = 5003 };

static size_t parts_to_fill;

static void fill_in_parts(problem *p) {
    for (size_t part = 0; part < parts_to_fill; part++)
        p->workload->answers->fill(p, split_of(p, part, parts_to_fill));
}

static problem drawn(const char *name, element_type type, dataset data, size_t draw, size_t parts) {
    problem p = {workload_named(name), "flat", type, N, data, .seed = 7, .draw = draw};
    assert_true(workload_open(p.workload, &(error){0}));
    problem_choose(&p, NULL);
    p.arrays[0] = allocate(N, sizeof(double));
    p.arrays[1] = allocate(N, sizeof(double));
    parts_to_fill = parts;
    problem_fill(&p, fill_in_parts);
    return p;
}

static problem filled(const char *name, element_type type, dataset data, size_t parts) {
    return drawn(name, type, data, 0, parts);
}

static void release(problem *p) {
    free(p->arrays[0]);
    free(p->arrays[1]);
    free(p->expected);
}

static judgement judged(const problem *p, double result) {
    return p->workload->answers->judge(p, element_bits(p->type, result));
}

static double dot_in_double(const problem *p) {
    double sum = 0;
    for (size_t i = 0; i < N; i++)
        sum += element_at(p, 0, i) * element_at(p, 1, i);
    return sum;
}

TEST(shares_cover_every_element_once) {
    for (size_t n = 0; n < 700; n += 13)
        for (size_t parts = 1; parts < 20; parts++) {
            problem p = {.type = F64, .n = n};
            size_t next = 0;
            for (size_t part = 0; part < parts; part++) {
                span s = split_evenly(&p, part, parts);
                assert_int_equal(s.first, next);
                next += s.count;
            }
            assert_int_equal(next, n);
        }
}

TEST(inputs_do_not_depend_on_the_threads) {
    for (size_t k = 0; k < DATA_DRAWN + 200; k++) {
        const dataset data = k < DATA_DRAWN ? (dataset)k : DATA_DRAWN;
        problem one = drawn("dot", F32, data, k, 1), many = drawn("dot", F32, data, k, 7);
        assert_memory_equal(one.arrays[0], many.arrays[0], array_bytes(&one));
        assert_memory_equal(one.arrays[1], many.arrays[1], array_bytes(&one));
        release(&one);
        release(&many);
    }
}

TEST(a_change_gives_one_inner_element_another_value) {
    problem p = filled("dot", I32, DATA_EXACT, 1);
    for (uint32_t choice = 1; choice < 0xF0000000; choice += 0x0345678) {
        input_change change;
        assert_true(p.workload->answers->change(&p, choice, &change));
        assert_in_range(change.offset / sizeof(int32_t), N / 4, N - N / 4);
        assert_memory_not_equal((char *)p.arrays[change.array] + change.offset, &change.bits, change.bytes);
    }
    release(&p);
}

TEST(dot_notices_any_one_lost_element) {
    problem p = filled("dot", F32, DATA_EXACT, 1);
    double sum = dot_in_double(&p);
    assert_true(judged(&p, sum).right);
    for (size_t i = 0; i < N; i++)
        assert_false(judged(&p, sum - element_at(&p, 0, i) * element_at(&p, 1, i)).right);
    release(&p);
}

TEST(dot_wraps_in_i32) {
    problem p = filled("dot", I32, DATA_REAL, 1);
    const uint32_t *a = p.arrays[0], *b = p.arrays[1];
    uint32_t sum = 0;
    for (size_t i = 0; i < N; i++)
        sum += a[i] * b[i];
    assert_int_equal(p.redraws, 0);
    assert_true(p.workload->answers->judge(&p, sum).right);
    assert_int_equal(element_sum(I32, (uint64_t[]){INT32_MAX, 2}, 2), (uint64_t)(INT32_MIN + 1));
    release(&p);
}

TEST(sparse_data_leaves_a_long_sum_little_allowance) {
    problem p = filled("dot", F32, DATA_SPARSE, 1);
    assert_true(judged(&p, dot_in_double(&p)).right);
    assert_false(judged(&p, dot_in_double(&p) + 1e-4).right);
    assert_false(judged(&p, (double)NAN).right);
    release(&p);
}

TEST(dot_measures_rounding_and_refuses_nan) {
    problem p = filled("dot", F32, DATA_UNIFORM, 1);
    double sum = dot_in_double(&p), rounded = (double)(float)sum;
    assert_near(p.workload->answers->error(&p, element_bits(F32, sum)), fabs(rounded / sum - 1), 5e-9);
    assert_near(p.workload->answers->error(&p, element_bits(F32, sum * (1 + 1e-5))), 1e-5, 1e-7);
    assert_false(judged(&p, (double)NAN).right);
    release(&p);
}

TEST(copy_names_the_first_wrong_element) {
    problem p = filled("copy", F64, DATA_EXACT, 3);
    text why;
    memcpy(p.arrays[1], p.arrays[0], array_bytes(&p));
    assert_true(p.workload->answers->verify(&p, (span){0, N}, &why));
    ((char *)p.arrays[1])[8 * 4000 + 7] ^= 1;
    assert_false(p.workload->answers->verify(&p, (span){0, N}, &why));
    assert_mentions(why.s, "dst[4000]");
    release(&p);
}

static void the_targets_of_a_size_have_one_shape_and_it_has_that_size(void **state) {
    (void)state;
    size_t shapes = 0;
    for (size_t i = 0; workload_at(i); i++) {
        const target_list targets = targets_of(workload_at(i));
        EACH_TARGET (t, &targets) {
            EACH_TARGET (other, &targets)
                if (other->n == t->n)
                    assert_string_equal(other->shape ? other->shape : "", t->shape ? t->shape : "");
            if (!t->shape)
                continue;
            problem p = {workload_at(i), "flat", t->type, .seed = 1};
            isalab_shape shape;
            assert_true(shape_parse(&shape, t->shape, &(error){0}));
            problem_choose_shape(&p, shape);
            assert_int_equal(p.n, t->n);
            assert_string_equal(shape_text(&p.shape).s, t->shape);
            shapes++;
        }
    }
    assert_true(shapes > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_cover_every_element_once),
        cmocka_unit_test(inputs_do_not_depend_on_the_threads),
        cmocka_unit_test(a_change_gives_one_inner_element_another_value),
        cmocka_unit_test(sparse_data_leaves_a_long_sum_little_allowance),
        cmocka_unit_test(dot_notices_any_one_lost_element),
        cmocka_unit_test(dot_wraps_in_i32),
        cmocka_unit_test(dot_measures_rounding_and_refuses_nan),
        cmocka_unit_test(copy_names_the_first_wrong_element),
        cmocka_unit_test(the_targets_of_a_size_have_one_shape_and_it_has_that_size),
    };
    if (!references_open(false, &(error){0}))
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
