#include "base/stats.h"
#include "unit.h"

TEST(summarises_a_known_sample) {
    summary s = summarise((double[]){9, 2, 4, 4, 5, 4, 5, 7}, 8);
    assert_near(s.mean, 5, 0);
    assert_near(s.median, 4.5, 0);
    assert_near(s.min, 2, 0);
    assert_near(s.max, 9, 0);
    assert_near(s.stddev, sqrt(32.0 / 7), 1e-12);
}

TEST(one_run_has_no_spread_and_no_interval) {
    summary slow = summarise((double[]){6}, 1), fast = summarise((double[]){2}, 1);
    ratio r = ratio_of_means(&slow, &fast);
    assert_true(isnan(slow.stddev));
    assert_near(r.value, 3, 0);
    assert_true(isnan(r.low) && isnan(r.high));
    assert_false(within_noise(r));
}

/* With a relative error of 1% on one side alone, the interval's width shows the quantile that was used. */
TEST(intervals_use_students_t) {
    const double published[][2] = {{2, 12.706}, {5, 2.776}, {8, 2.365}, {10, 2.262}, {30, 2.045}};
    for (size_t i = 0; i < 5; i++) {
        size_t runs = (size_t)published[i][0];
        summary noisy = {.count = runs, .mean = 1, .stddev = 0.01 * sqrt(published[i][0])};
        summary steady = {.count = runs, .mean = 1};
        assert_near(100 * log(ratio_of_means(&noisy, &steady).high), published[i][1], 0.005);
    }
}

TEST(median_of_30_lies_between_the_10th_and_21st) {
    double values[30];
    for (size_t i = 0; i < 30; i++)
        values[i] = (double)(i * 7 % 30 + 1);
    ratio r = median_with_interval(values, 30);
    assert_near(r.value, 15.5, 0);
    assert_near(r.low, 10, 0);
    assert_near(r.high, 21, 0);
}

TEST(median_needs_six_values_for_an_interval) {
    const double values[] = {1, 2, 3, 4, 5, 6};
    assert_true(isnan(median_with_interval(values, 5).low));
    assert_near(median_with_interval(values, 6).low, 1, 0);
    assert_near(median_with_interval(values, 6).high, 6, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summarises_a_known_sample),
        cmocka_unit_test(one_run_has_no_spread_and_no_interval),
        cmocka_unit_test(intervals_use_students_t),
        cmocka_unit_test(median_of_30_lies_between_the_10th_and_21st),
        cmocka_unit_test(median_needs_six_values_for_an_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
