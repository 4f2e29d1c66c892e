/* The right answers themselves: a kernel's verdict is only as good as these. */
#include "base/alloc.h"
#include "unit.h"
#include "workloads/workload.h"
#include <stdlib.h>

enum { N = 5003 };

static problem filled(const char *name, element_type type, dataset data, size_t parts) {
    problem p = {workload_named(name), "flat", type, N, data, .seed = 7};
    p.arrays[0] = allocate(N, sizeof(double));
    p.arrays[1] = allocate(N, sizeof(double));
    for (size_t part = 0; part < parts; part++)
        p.reference += p.workload->fill(&p, p.workload->split(&p, part, parts));
    return p;
}

static void release(problem *p) {
    free(p->arrays[0]);
    free(p->arrays[1]);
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
    problem one = filled("dot", F32, DATA_EXACT, 1), many = filled("dot", F32, DATA_EXACT, 7);
    assert_memory_equal(one.arrays[0], many.arrays[0], array_bytes(&one));
    assert_memory_equal(one.arrays[1], many.arrays[1], array_bytes(&one));
    assert_true(one.reference == many.reference);
    release(&one);
    release(&many);
}

TEST(dot_notices_any_one_lost_element) {
    problem p = filled("dot", F32, DATA_EXACT, 1);
    const float *a = p.arrays[0], *b = p.arrays[1];
    float sum = 0;
    for (size_t i = 0; i < N; i++)
        sum += a[i] * b[i];
    assert_true(p.workload->judge(&p, sum).right);
    for (size_t i = 0; i < N; i++)
        assert_false(p.workload->judge(&p, sum - a[i] * b[i]).right);
    release(&p);
}

TEST(dot_wraps_in_i32) {
    problem p = filled("dot", I32, DATA_REAL, 1);
    const uint32_t *a = p.arrays[0], *b = p.arrays[1];
    uint32_t sum = 0;
    for (size_t i = 0; i < N; i++)
        sum += a[i] * b[i];
    assert_true(p.workload->judge(&p, (int32_t)sum).right);
    assert_near(p.workload->combine(&p, (double[]){INT32_MAX, 2}, 2), INT32_MIN + 1, 0);
    release(&p);
}

TEST(dot_measures_rounding_and_refuses_nan) {
    problem p = filled("dot", F32, DATA_REAL, 1);
    const float *a = p.arrays[0], *b = p.arrays[1];
    double sum = 0;
    for (size_t i = 0; i < N; i++)
        sum += (double)a[i] * (double)b[i];
    assert_near(p.workload->judge(&p, sum * (1 + 1e-5)).rounding_error, 1e-5, 1e-10);
    assert_false(p.workload->judge(&p, sum * 1.01).right);
    assert_false(p.workload->judge(&p, NAN).right);
    release(&p);
}

TEST(copy_names_the_first_wrong_element) {
    problem p = filled("copy", F64, DATA_EXACT, 3);
    text why;
    memcpy(p.arrays[1], p.arrays[0], array_bytes(&p));
    assert_true(p.workload->verify(&p, (span){0, N}, &why));
    ((char *)p.arrays[1])[8 * 4000 + 7] ^= 1;
    assert_false(p.workload->verify(&p, (span){0, N}, &why));
    assert_mentions(why.s, "dst[4000]");
    release(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_cover_every_element_once),
        cmocka_unit_test(inputs_do_not_depend_on_the_threads),
        cmocka_unit_test(dot_notices_any_one_lost_element),
        cmocka_unit_test(dot_wraps_in_i32),
        cmocka_unit_test(dot_measures_rounding_and_refuses_nan),
        cmocka_unit_test(copy_names_the_first_wrong_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
