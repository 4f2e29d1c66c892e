/* The right answer of scan, the lengths that its sweep tries, and what its case study plans. */
#include "base/alloc.h"
#include "plan/plan.h"
#include "platform/cpu.h"
#include "reference/register.h"
#include "studies/studies.h"
#include "unit.h"
#include <stdlib.h>

enum { N = 3001, CARRY = 1000 };
static float src[N], dst[N];

static problem scanned(const char *case_name, dataset data) {
    problem p = {workload_named("scan"), case_name, F32, N, data, .seed = 7, .arrays = {src, dst}};
    p.sum = p.workload->answers->fill(&p, (span){0, N});
    double sum = CARRY;
    for (size_t i = 0; i < N; i++) {
        dst[i] = (float)(same(case_name, "exclusive") ? sum : sum + (double)src[i]);
        sum += (double)src[i];
    }
    return p;
}

/* As five threads would. */
static bool verifies(const problem *p, text *why) {
    for (size_t part = 0; part < 5; part++)
        if (!p->workload->answers->verify(p, split_evenly(p, part, 5), why))
            return false;
    return true;
}

TEST(a_carry_lost_anywhere_is_named) {
    text why;
    for (const char *const *name = workload_named("scan")->cases; *name; name++) {
        problem p = scanned(*name, DATA_EXACT);
        assert_true(verifies(&p, &why));
        for (size_t i = N; i-- > 0;) {
            dst[i] += 1; /* so all from here on are wrong by the same amount */
            assert_false(verifies(&p, &why));
            assert_mentions(why.s, text_of("dst[%zu] ", i).s);
        }
    }
}

TEST(rounding_is_measured_and_nan_never_passes) {
    text why;
    for (dataset data = DATA_EXACT; data <= DATA_REAL; data++) {
        problem p = scanned("exclusive", data);
        assert_true(verifies(&p, &why));
        dst[2000] = NAN;
        assert_false(verifies(&p, &why));
    }
    problem p = scanned("exclusive", DATA_REAL);
    dst[N - 1] *= 1.0001f;
    assert_true(verifies(&p, &why));
    assert_near(p.workload->answers->error(&p, 0), 1e-4, 2e-7);
    dst[N - 1] *= 1.01f;
    assert_false(verifies(&p, &why));
}

TEST(the_sweep_tries_a_tile_of_tiles_in_every_form) {
    const size_t T = 512;
    const size_t lengths[] = {T - 1, T, T + 1, T * T - 1, T * T, T * T + 1, T * T + T + 1};
    variant v = {&(isalab_variant){.tile = (long)T}, "x", workload_named("scan"), I32, .on_gpu = true};
    size_t count;
    scenario *all = scenarios_for(&v, &(call_options){0}, &count);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        unsigned forms = 0;
        for (const scenario *s = all; s < all + count; s++)
            if (s->n == lengths[i])
                forms |= 1u << (2 * same(s->case_name, "exclusive") + s->in_place);
        assert_int_equal(forms, 15);
    }
    free(all);
}

static void nothing(void) {}

static bool is_named(const variant *v, const char *workload_name, const char *name) {
    return v && same(v->workload->name, workload_name) && same(v->name, name);
}

/* A bit for each power of two at which the plan has this variant on one thread, or as a rate baseline. */
static size_t sizes_planned(const selection *s, const char *workload_name, const char *name) {
    run_options options = {.selection = *s};
    bool *chosen = select_variants(s, &(error){0});
    plan p = plan_make(&options, chosen);
    size_t sizes = 0;
    for (const group *g = p.groups; g < p.groups + p.count; g++)
        for (const cell *c = g->cells; c < g->cells + g->cell_count; c++)
            if (c->threads == 1 && (is_named(c->variant, workload_name, name) ||
                                    is_named(c->rate_baseline, workload_name, name)))
                sizes |= g->problem.n;
    plan_free(&p);
    free(chosen);
    return sizes >> 20;
}

TEST(one_thread_stops_early_but_for_the_targets) {
    static const isalab_variant declared[] = {
        {"scan", "i32", "slow", "", "c", nothing, .role = "debug"},
        {"scan", "i32", "c", "", "c", nothing, .role = "c"},
        {"scan", "i32", "fast", "", "c", nothing, .role = "tuned"},
        {"copy", "f32", "fast", "", "c", nothing, .role = "tuned"},
    };
    for (size_t i = 0; i < COUNT_OF(declared); i++)
        isalab_register(&declared[i]);
    assert_true(cpu_open(&(error){0}) && references_open(false, &(error){0}) && registry_open(&(error){0}));
    const selection study = {.preset = &study_preset}, bench = {.workloads = "scan", .preset = &bench_preset};
    assert_int_equal(sizes_planned(&study, "scan", "slow"), 0x1F);
    assert_int_equal(sizes_planned(&study, "scan", "c"), 0x11F);
    assert_int_equal(sizes_planned(&study, "copy", "fast"), 0x11F);
    assert_int_equal(sizes_planned(&bench, "scan", "slow"), 0);
    assert_int_equal(sizes_planned(&bench, "scan", "c"), 0x110);
    assert_int_equal(sizes_planned(&bench, "copy", "fast"), 0x110);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_carry_lost_anywhere_is_named),
        cmocka_unit_test(rounding_is_measured_and_nan_never_passes),
        cmocka_unit_test(the_sweep_tries_a_tile_of_tiles_in_every_form),
        cmocka_unit_test(one_thread_stops_early_but_for_the_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
