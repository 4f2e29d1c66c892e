/* The harness's side of strided views: the shapes that it tries, its slices, and its verdicts. */
#include "../../workloads/views/shapes.h"
#include "base/alloc.h"
#include "unit.h"
#include "workload/shape.h"
#include <stdlib.h>

TEST(the_sweep_has_every_broadcast_mask_of_every_rank_and_each_can_be_typed) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        size_t count;
        uint64_t masks[ISALAB_MAX_RANK + 1] = {0};
        isalab_shape *all = shapes_to_try(form_of(workload_named("ndcopy"), "strided"), seed, &count), typed;
        for (const isalab_shape *s = all; s < all + count; s++) {
            unsigned mask = 0;
            for (size_t d = 0; d < s->rank; d++)
                mask |= (unsigned)(s->src_stride[d] == 0) << d;
            masks[s->rank] |= (uint64_t)1 << mask;
            assert_true(shape_parse(&typed, shape_text(s).s, &(error){0}));
            assert_memory_equal(&typed, s, sizeof typed);
        }
        for (unsigned rank = 1; rank <= ISALAB_MAX_RANK; rank++)
            assert_int_equal(masks[rank], ((uint64_t)1 << (1u << rank)) - 1);
        free(all);
    }
}

static problem laid_out(const char *case_name, size_t n, const char *shape) {
    problem p = {workload_named("ndcopy"), case_name, F32, n, .seed = 5};
    isalab_shape s = {0};
    assert_true(!shape || shape_parse(&s, shape, &(error){0}));
    problem_choose_shape(&p, s);
    return p;
}

static text layout_text(const problem *p) {
    const view v = view_of(p);
    return shape_text(&v.shape);
}

TEST(the_cases_have_the_reported_shapes) {
    problem p = laid_out("interior5d", 13996800, NULL);
    assert_string_equal(layout_text(&p).s, "48x3x3x6x5400:1x50x250x1250x7500:1x50x250x1250x7500");
    assert_int_equal(view_of(&p).first, 301);
    assert_int_equal(view_of(&p).dst_length, 40500000);
    p = laid_out("reverse5d", 40507499, NULL);
    assert_string_equal(layout_text(&p).s, "50x5x5x6x5400:810000x162000x32400x5400x1:1x50x250x1250x7500");
    p = laid_out("broadcast", 1 << 28, NULL);
    assert_string_equal(layout_text(&p).s, "16384x16384:1x0:1x16384");
    assert_int_equal(useful_bytes(&p), 1 << 30);
}

/* The report finds a cell's shape from its n. */
TEST(the_size_that_was_stored_gives_the_same_shape) {
    for (const char *const *name = workload_named("ndcopy")->cases; *name; name++)
        for (size_t n = 1; n < (size_t)1 << 34; n += 1 + n / 7) {
            problem first = laid_out(*name, n, NULL), again = laid_out(*name, first.n, NULL);
            assert_memory_equal(&first.shape, &again.shape, sizeof first.shape);
        }
}

TEST(a_size_draws_a_permutation_of_its_case_with_as_many_elements) {
    static const char *const cases[] = {"to_pixels", "to_planes", "thin", "small_blocks", "permuted"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t k = 1; k < (size_t)1 << 30; k += 1 + k / 7) {
            size_t n = k % 2 ? k : 420 * k;
            problem p = laid_out(cases[i], n, NULL);
            assert_int_equal(p.n, n);
            assert_int_equal(view_of(&p).src_length, n);
            assert_int_equal(view_of(&p).dst_length, n);
            assert_true(shape_fits(p.workload, cases[i], &p.shape, &(text){""}));
        }
}

/* Results store only n, so a change to the draws would give their figures to other views. */
TEST(the_drawn_views_stay_the_same) {
    static const char *const views[][2] = {
        {"to_pixels", "7x2471040x1:2471040x1x17297280:1x7x17297280"},
        {"to_planes", "2162160x2x4:2x1x4324320:1x2162160x4324320"},
        {"thin", "320320x54x1:54x1x17297280:1x320320x17297280"},
        {"small_blocks", "3x7x823680:7x1x21:1x3x21"},
        {"permuted", "6x60x42x44x26:1848x11088x44x1x665280:1x6x360x15120x665280"}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        problem p = laid_out(views[i][0], 17297280, NULL);
        assert_string_equal(layout_text(&p).s, views[i][1]);
    }
}

static void copy_slice(const problem *p, span s) {
    view_slice slice = view_slice_of(p, s, p->arrays[2]);
    for (size_t i = 0; i < s.count; i++) {
        size_t from = slice.src_first, to = slice.dst_first, rest = i;
        for (size_t d = 0; d < slice.shape.rank; rest /= slice.shape.extent[d++]) {
            from += isalab_src_offset(&slice.shape, d, rest % slice.shape.extent[d]);
            to += rest % slice.shape.extent[d] * slice.shape.dst_stride[d];
        }
        ((uint32_t *)p->arrays[1])[to] = ((uint32_t *)p->arrays[0])[from];
    }
}

static bool verifies(const problem *p, size_t parts) {
    bool right = true;
    for (size_t part = 0; part < parts; part++)
        right = right && p->workload->answers->verify(p, view_split(p, part, parts), &(text){""});
    return right;
}

TEST(slices_make_the_whole_and_any_one_wrong_word_is_seen) {
    static const char *const cases[][2] = {{"interior5d", "5x2x3x2"},
                                           {"gather", "3x7x2"},
                                           {"broadcast", "9x2"},
                                           {"strided", "4x3x5:0x1x3:50x2x9"},
                                           {"transpose", "1x6"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t parts = 1; parts <= 16; parts += 5) {
            problem p = laid_out(cases[i][0], 0, cases[i][1]);
            for (size_t array = 0; array < 3; array++)
                p.arrays[array] = memset(allocate(bytes_of(&p, array), 1), POISON, bytes_of(&p, array));
            for (size_t part = 0; part < parts; part++)
                p.workload->answers->fill(&p, view_split(&p, part, parts));
            for (size_t part = 0; part < parts; part++)
                copy_slice(&p, view_split(&p, part, parts));
            assert_true(verifies(&p, parts));
            for (uint32_t *word = p.arrays[1], *end = word + view_of(&p).dst_length; word < end;
                 *word++ ^= 1) {
                *word ^= 1;
                assert_false(verifies(&p, parts));
            }
            for (size_t array = 0; array < 3; array++)
                free(p.arrays[array]);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sweep_has_every_broadcast_mask_of_every_rank_and_each_can_be_typed),
        cmocka_unit_test(the_cases_have_the_reported_shapes),
        cmocka_unit_test(the_size_that_was_stored_gives_the_same_shape),
        cmocka_unit_test(a_size_draws_a_permutation_of_its_case_with_as_many_elements),
        cmocka_unit_test(the_drawn_views_stay_the_same),
        cmocka_unit_test(slices_make_the_whole_and_any_one_wrong_word_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
