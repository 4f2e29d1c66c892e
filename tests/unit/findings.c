/* The findings of a report, on results and profiles whose right reading is known. */
#include "base/alloc.h"
#include "findings/causes.h"
#include "findings/changes.h"
#include "findings/crossover.h"
#include "findings/effects.h"
#include "findings/lab_rows.h"
#include "findings/ranking.h"
#include "findings/roofline.h"
#include "findings/sources.h"
#include "report/prose/profile.h"
#include "studies/scores.h"
#include "unit.h"
#include <stdlib.h>

enum { SIZES = 4, RUNS = 8, SMALLEST = 1000, LARGEST = SIZES * SMALLEST };

/* A row's times are for 1000, 2000, 3000 and 4000 elements. A negative one is disturbed, and 0 has failed. */
typedef struct {
    const char *name;
    role role;
    memory_mode mode;
    double seconds[SIZES];
    size_t threads, block;
    double rounding_error;
} made_row;

static result_set results;

static void add_point(series *line, size_t n, double seconds, double rounding_error) {
    point *p = APPEND(line->points, line->point_count);
    *p = (point){n, .bytes = 1e9, .status = seconds == 0 ? "fail" : "ok", .rounding_error = rounding_error};
    for (size_t run = 1; run <= RUNS && seconds != 0; run++)
        run_times_add(&p->total, run, fabs(seconds) * (seconds < 0 && run == 1 ? 3 : run % 2 ? 0.99 : 1.01));
}

/* Makes `results` a run of these rows, and returns its one section. Rows with one name share a kernel. */
static const section *make_run(const made_row rows[], size_t count) {
    result_set_free(&results);
    results = (result_set){allocate(1, sizeof(source)), 1, allocate(count, sizeof(kernel)),
                           .sections = allocate(1, sizeof(section)), .section_count = 1};
    results.sources->facts.machine = new_text("made");
    facts_add(&results.sources->facts, "gpu_peak_gb_per_s", "4");
    *results.sections = (section){"work", "flat", .type = "f32"};
    for (const made_row *r = rows; r < rows + count; r++) {
        const bool on_gpu = r->mode != HOST;
        if (r == rows || !same(r->name, r[-1].name))
            results.kernels[results.kernel_count++] =
                (kernel){results.sources, .name = r->name, .path = "", .role = r->role, .on_gpu = on_gpu};
        series *line = APPEND(results.sections->series, results.sections->series_count);
        *line = (series){&results.kernels[results.kernel_count - 1],
                         "",
                         memory_names[r->mode],
                         on_gpu ? "cold" : "warm",
                         r->mode,
                         r->threads ? r->threads : !on_gpu,
                         .block = r->block};
        for (size_t i = 0; i < SIZES; i++)
            add_point(line, (i + 1) * SMALLEST, r->seconds[i], r->rounding_error);
    }
    result_set_arrange(&results);
    return results.sections;
}
#define RUN_OF(...) make_run((made_row[]){__VA_ARGS__}, COUNT_OF(((made_row[]){__VA_ARGS__})))
#define ROW(name, role, mode, ...)                                                                           \
    {                                                                                                        \
        name, role, mode, .seconds = { __VA_ARGS__ }                                                         \
    }
#define ALWAYS(time) time, time, time, time
#define assert_named(line, expected) assert_string_equal((line)->kernel->name, expected)

TEST(the_gpu_overtakes_only_if_it_wins_at_every_larger_size) {
    const section *in = RUN_OF(ROW("c", ROLE_C, HOST, ALWAYS(2)), ROW("gpu", ROLE_GPU, DEVICE, 4, 2, 1, 1));
    crossover c = crossover_of(in, DEVICE);
    assert_true(c.count[CPU_WINS] == 1 && c.count[TIE] == 1 && c.count[GPU_WINS] == 2);
    assert_int_equal(c.overtakes_at, 3000);
    assert_int_equal(crossover_of(in, ANY_TRANSFER).count[UNMEASURED], SIZES);

    in = RUN_OF(ROW("c", ROLE_C, HOST, ALWAYS(2)), ROW("gpu", ROLE_GPU, DEVICE, 1, 4, 1, 1));
    assert_int_equal(crossover_of(in, DEVICE).overtakes_at, 0);

    in = RUN_OF(ROW("c", ROLE_C, HOST, ALWAYS(2)), ROW("gpu", ROLE_GPU, DEVICE, 4, 1, 1, -4));
    c = crossover_of(in, DEVICE);
    assert_true(c.count[UNDECIDED] == 1 && c.overtakes_at == 2000 && c.largest == 3000);
}

TEST(a_transfer_is_repaid_when_the_calls_have_saved_its_time) {
    const section *in = RUN_OF(ROW("c", ROLE_C, HOST, ALWAYS(3)), ROW("gpu", ROLE_GPU, DEVICE, 1, 1, 4, -1),
                               ROW("gpu", ROLE_GPU, PINNED, 2, 10, 10, 10));
    assert_true(calls_to_repay(in, 1000) == 1);
    assert_true(calls_to_repay(in, 2000) == 5); /* 10 + 4 * 1 is less than 5 * 3, and 10 + 3 is not than 12 */
    assert_true(calls_to_repay(in, 3000) == 0);
    assert_true(isnan(calls_to_repay(in, 4000)));
}

TEST(a_missing_rung_passes_its_gain_to_the_next) {
    const section *in =
        RUN_OF(ROW("debug", ROLE_DEBUG, HOST, ALWAYS(100)), ROW("simd", ROLE_SIMD, HOST, ALWAYS(10)),
               ROW("gpu", ROLE_GPU, DEVICE, ALWAYS(5)), ROW("gpu", ROLE_GPU, PINNED, ALWAYS(20)));
    const ladder l = ladder_of(in);
    assert_int_equal(l.count, 4);
    assert_true(l.rungs[1].source == COMPILER_AND_SIMD && l.rungs[2].source == THE_GPU &&
                l.rungs[3].source == ITS_TRANSFERS);
    assert_true(l.greatest == 1 && l.fastest == 2 && !l.any_disturbed);
    assert_near(gain_between(&l, 0, l.fastest).value, 20, 1e-9);
    assert_false(has_sources(RUN_OF(ROW("gpu", ROLE_GPU, DEVICE, ALWAYS(5)))));
}

TEST(only_a_kernel_that_is_right_and_undisturbed_has_a_rank) {
    const section *in =
        RUN_OF(ROW("slow", ROLE_USER, HOST, ALWAYS(4)), ROW("wrong", ROLE_USER, HOST, 0, 1, 1, 1),
               ROW("fast", ROLE_USER, HOST, ALWAYS(3)), ROW("noisy", ROLE_USER, HOST, ALWAYS(-2)),
               ROW("close", ROLE_USER, HOST, ALWAYS(3.001)), ROW("c", ROLE_C, HOST, ALWAYS(1)));
    const ranking r = ranking_of(in);
    const char *const names[] = {"fast", "close", "slow", "wrong", "noisy"};
    assert_true(r.count == COUNT_OF(names) && r.n == LARGEST);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_named(r.rows[i].line, names[i]);
        assert_int_equal(r.rows[i].rank, i < 3 ? i + 1 : 0);
        assert_ptr_equal(r.rows[i].tied_with, i == 1 ? r.rows[0].line : NULL);
    }
    free(r.rows);
    const census cells = census_of(&results, NULL);
    assert_true(cells.timed == 23 && cells.failed == 1 && cells.disturbed == 4 && cells.most_runs == RUNS);
}

TEST(a_users_kernel_is_explained_against_c_and_a_disturbed_row_is_passed_over) {
    const section *in =
        RUN_OF(ROW("c", ROLE_C, HOST, ALWAYS(8)), ROW("scalar", ROLE_SCALAR, HOST, ALWAYS(-8)),
               ROW("simd", ROLE_SIMD, HOST, ALWAYS(2)), ROW("mine", ROLE_USER, HOST, ALWAYS(4)),
               ROW("gpu", ROLE_GPU, DEVICE, ALWAYS(1)));
    lab_table t = lab_table_of(in);
    assert_int_equal(t.row_count, 5);
    assert_null(compared_with(&t, t.rows[0]));
    assert_null(compared_with(&t, t.rows[1]));
    assert_named(compared_with(&t, t.rows[2]), "c");
    assert_named(compared_with(&t, t.rows[3]), "c");
    assert_named(compared_with(&t, t.rows[4]), "simd");
    assert_named(overview_baseline(&t), "c");
    free(t.rows);
}

TEST(extremes_and_roofs_are_found) {
    const section *in = RUN_OF({"a", ROLE_GPU, DEVICE, {ALWAYS(2)}, .block = 64, .rounding_error = 1e-3},
                               {"a", ROLE_GPU, DEVICE, {ALWAYS(1)}, .block = 256, .rounding_error = 1e-5},
                               {"a", ROLE_GPU, DEVICE, {ALWAYS(-9)}, .block = 512, .rounding_error = 1e-5},
                               {"b", ROLE_GPU, DEVICE, {ALWAYS(0.5)}, .block = 64, .rounding_error = 1e-7});
    const extremes blocks = block_extremes(in, in->series, LARGEST), errors = rounding_extremes(in, LARGEST);
    assert_true(blocks.best->block == 256 && blocks.worst->block == 64);
    assert_named(errors.best, "b");
    assert_ptr_equal(errors.worst, in->series);
    const series *best = best_under_roof(in, LARGEST, GPU_KERNEL);
    assert_named(best, "b");
    assert_near(under_roof(in, best, LARGEST).roofs.share, 0.5, 1e-9); /* 2 GB/s of 4 */
    assert_true(has_roofs(in) && !has_roofline(in));                   /* its operations are not known */
}

TEST(a_change_counts_only_beyond_noise) {
    const section *in =
        RUN_OF(ROW("before", ROLE_C, HOST, ALWAYS(2)), ROW("after", ROLE_USER, HOST, 1, 2.001, 3, 0),
               ROW("noisy", ROLE_USER, HOST, ALWAYS(-1)));
    const change expected[SIZES] = {FASTER, SAME, SLOWER, NOW_FAILS};
    ratio r;
    for (size_t i = 0; i < SIZES; i++)
        assert_int_equal(change_of(in->series, &in->series[1].points[i], &r), expected[i]);
    assert_int_equal(change_of(in->series, in->series[2].points, &r), DISTURBED);
    assert_int_equal(change_of(NULL, in->series[1].points, &r), UNMATCHED);
}

TEST(a_target_is_scored_in_its_own_place_and_size) {
    RUN_OF(ROW("c", ROLE_C, HOST, ALWAYS(6)), ROW("tuned", ROLE_TUNED, HOST, 2, 2, 2, -2),
           {"tuned", ROLE_TUNED, HOST, {ALWAYS(1)}, .threads = 4}, ROW("peer", ROLE_PEER, HOST, ALWAYS(3)),
           ROW("gpu", ROLE_TUNED, DEVICE, 1, 2, 3, 5));
    const target stored[] = {
        {F32, 1000, ON_ONE_THREAD, SPEEDUP, BEST_PEER, 1.4, .workload = "work"},
        {F32, 2000, ON_ONE_THREAD, SPEEDUP, "c", 3.5, .workload = "work"},
        {F32, 4000, ON_ONE_THREAD, SPEEDUP, "c", 1, .workload = "work"},
        {F32, 4000, ON_THE_GPU, TIME_PER_ELEMENT, "1000", 0.2, .workload = "work"},
        {F32, 1000, ON_THREADS, SPEEDUP, BEST_PEER, 1, .workload = "work"}, /* no peer ran on threads */
        {F64, 1000, ON_THE_GPU, BANDWIDTH, NULL, 1, .workload = "work"},
        {F32, 1000, ON_THE_GPU, BANDWIDTH, NULL, 1, .workload = "other"},
    };
    source *from = results.sources;
    from->targets =
        (target_list){memcpy(allocate(1, sizeof stored), stored, sizeof stored), COUNT_OF(stored)};
    from->target_rows = (table){.columns = 1, .fields = allocate(1, sizeof(char *))};
    const score_list scores = scores_of(&results);
    const double figures[] = {1.5, 3, 3, 0.25};
    assert_int_equal(scores.count, COUNT_OF(figures));
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        assert_near(scores.items[i].figure.value, figures[i], 1e-9);
        assert_int_equal(scores.items[i].met, i == 0 || i == 2);
        assert_int_equal(scores.items[i].figure.disturbed, i == 2);
    }
    free(scores.items);
}

/* A loop of one iteration for so many elements. Without cycles, it is an emulated kernel's. */
static profile loop_of(const char *name, double instructions, double bits, double cycles, double chain) {
    profile_list list = {0};
    profile p = *profile_add(&list, "work", "flat", "f32", name);
    free(list.items);
    p.figures[INSTRUCTIONS] = instructions;
    p.figures[VECTOR_BITS] = bits;
    p.figures[ITERATIONS] = p.figures[LOADS] = bits > 0 ? 32 / bits : 1;
    p.figures[STORES] = p.figures[STACK_ACCESSES] = 0;
    p.figures[CYCLES] = cycles;
    p.figures[CHAIN_CYCLES] = chain;
    p.figures[CLOCK_GHZ] = isnan(cycles) ? (double)NAN : 3;
    return p;
}

static void assert_cause(const profile *p, data_level at, const char *name) {
    assert_string_equal(cause_name(cause_at(p, at)), name);
}

TEST(a_cause_needs_figures_that_account_for_the_time) {
    profile chained = loop_of("chained", 6, 0, 4, 4), busy = loop_of("busy", 6, 0, 2, 1);
    profile idle = loop_of("idle", 6, 0, 20, 1);
    assert_cause(&chained, IN_L1, "chain");
    assert_cause(&busy, IN_L1, "scalar");
    assert_int_equal(bound_at(&idle, IN_L1), NOT_KNOWN);
    chained.words[CHAIN_NAMES] = text_of("add " ONLY_COUNTS);
    assert_cause(&chained, IN_L1, "scalar");
    chained.words[CHAIN_NAMES] = text_of("add " THROUGH_MEMORY);
    assert_cause(&chained, IN_L1, "chain_through_memory");
    chained.figures[STACK_ACCESSES] = 5;
    assert_cause(&chained, IN_L1, "stack");

    observation root = {SQUARE_ROOT, .figures = {[TIMES] = 1, [COST] = 5}};
    idle.observations = &root;
    idle.observation_count = 1;
    assert_cause(&idle, IN_L1, "");
    root.figures[COST] = 18;
    assert_cause(&idle, IN_L1, "square_root");
    root.figures[COST] = 100;
    assert_cause(&idle, IN_L1, "");

    busy.observations = &root;
    busy.observation_count = 1;
    root.figures[TIMES] = 0.1, root.figures[COST] = 0.2;
    assert_cause(&busy, IN_L1, "scalar");
    root.figures[COST] = 0.8;
    assert_int_equal(bound_at(&busy, IN_L1), NOT_KNOWN);
}

TEST(a_pattern_is_a_cause_only_if_the_kernel_waits_for_its_lines) {
    observation seen[] = {{.pattern = CONTIGUOUS, .figures[SHARE] = 0.1},
                          {.pattern = STRIDED, .figures[SHARE] = 0.9}};
    profile p = loop_of("walks", 6, 0, 2, 1);
    p.figures[CYCLES + IN_MEMORY] = 9;
    assert_int_equal(bound_at(&p, IN_MEMORY), BY_MEMORY);
    assert_cause(&p, IN_MEMORY, "");
    p.observations = seen;
    p.observation_count = 2;
    assert_cause(&p, IN_MEMORY, "stride");
    seen[0].figures[SHARE] = 0.9, seen[1].figures[SHARE] = 0.1;
    assert_cause(&p, IN_MEMORY, "bandwidth");
    p.figures[CYCLES + IN_MEMORY] = 2.2;
    assert_cause(&p, IN_MEMORY, "scalar");
    p.figures[CYCLES + IN_MEMORY] = 0.5;
    assert_int_equal(bound_at(&p, IN_MEMORY), NOT_KNOWN);
}

TEST(a_slowdown_that_branches_may_cause_is_not_blamed_on_the_cache) {
    profile p = loop_of("branches", 60, 0, 20, 1);
    p.figures[MIXED_BRANCHES] = 1;
    p.figures[CYCLES + IN_L2] = p.figures[CYCLES + IN_MEMORY] = 40;
    assert_cause(&p, IN_MEMORY, "misprediction");
    p.figures[CYCLES + IN_L2] = p.figures[CYCLES + IN_MEMORY] = 120;
    assert_int_equal(bound_at(&p, IN_MEMORY), NOT_KNOWN);
    p.figures[CYCLES + IN_MEMORY] = 400;
    assert_int_equal(bound_at(&p, IN_MEMORY), BY_MEMORY);
}

TEST(a_lead_in_l1_has_its_cause_and_narrows_in_memory) {
    profile scalar = loop_of("scalar", 6, 0, 4, 4), wide = loop_of("wide", 0.75, 256, 0.5, 0.5);
    const advantage a = advantage_of(&wide, &scalar);
    assert_true(a.has_shorter_chain && a.has_fewer_instructions && a.has_wider_vectors);
    assert_false(a.is_unrolled || a.keeps_to_registers || a.has_higher_rate);
    assert_int_equal(far_difference_of(&wide, &scalar).at, IN_L1);
    scalar.figures[CYCLES + IN_MEMORY] = 4.2;
    wide.figures[CYCLES + IN_MEMORY] = 3;
    const far_difference d = far_difference_of(&wide, &scalar);
    assert_true(d.at == IN_MEMORY && d.fast == &wide && d.waits && d.gap_narrows);
    assert_false(d.other_waits || d.lead_is_lost || d.branchy);
}

static void assert_is_about_counts_alone(char *words) {
    static const char *const never[] = {"ycle", "bound", "fast", "nan", "GHz", "chain", "L1"};
    assert_mentions(words, "0.750 instructions");
    for (size_t i = 0; i < COUNT_OF(never); i++)
        assert_null(strstr(words, never[i]));
    free(words);
}

TEST(a_profile_without_cycles_has_no_bound_and_no_speed) {
    profile emulated = loop_of("emulated", 0.75, 256, (double)NAN, (double)NAN);
    profile scalar = loop_of("scalar", 6, 0, (double)NAN, (double)NAN), timed = loop_of("timed", 6, 0, 4, 4);
    assert_true(is_of_cpu(&emulated) && bound_at(&emulated, last_level(&emulated)) == NOT_KNOWN);
    assert_is_about_counts_alone(difference_between(&scalar, &emulated, (double)NAN));
    assert_is_about_counts_alone(difference_between(&emulated, &timed, (double)NAN));

    char *words = NULL;
    size_t length;
    const page out = {.out = open_memstream(&words, &length)};
    emulated.figures[FOLLOWED_N] = 64;
    emulated.lines = &(listing_line){8, .instruction = {"fmla v0.4s, v1.4s, v2.4s"}};
    emulated.line_count = 1;
    write_profile(&out, &emulated, "title");
    fclose(out.out);
    assert_mentions(words, "fmla");
    assert_is_about_counts_alone(words);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_overtakes_only_if_it_wins_at_every_larger_size),
        cmocka_unit_test(a_transfer_is_repaid_when_the_calls_have_saved_its_time),
        cmocka_unit_test(a_missing_rung_passes_its_gain_to_the_next),
        cmocka_unit_test(only_a_kernel_that_is_right_and_undisturbed_has_a_rank),
        cmocka_unit_test(a_users_kernel_is_explained_against_c_and_a_disturbed_row_is_passed_over),
        cmocka_unit_test(extremes_and_roofs_are_found),
        cmocka_unit_test(a_change_counts_only_beyond_noise),
        cmocka_unit_test(a_target_is_scored_in_its_own_place_and_size),
        cmocka_unit_test(a_cause_needs_figures_that_account_for_the_time),
        cmocka_unit_test(a_pattern_is_a_cause_only_if_the_kernel_waits_for_its_lines),
        cmocka_unit_test(a_slowdown_that_branches_may_cause_is_not_blamed_on_the_cache),
        cmocka_unit_test(a_lead_in_l1_has_its_cause_and_narrows_in_memory),
        cmocka_unit_test(a_profile_without_cycles_has_no_bound_and_no_speed),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    result_set_free(&results);
    return failures;
}
