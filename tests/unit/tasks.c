/* The harness's side of pack and inc: the tasks that it makes, its shares, and its verdicts. */
#include "../../workloads/submatrices/draws.h"
#include "../../workloads/submatrices/submatrix.h"
#include "base/alloc.h"
#include "calling/arguments.h"
#include "calling/kernel.h"
#include "studies/benchmark.h"
#include "unit.h"
#include <stdlib.h>

static problem with_tasks(const char *name, const task_set *set) {
    problem p = {workload_named(name), .type = F64, .seed = 3};
    tasks_set(&p, set);
    for (size_t i = 0; i < array_count(p.workload); i++)
        p.arrays[i] = allocate(bytes_of(&p, i), 1);
    p.workload->answers->fill(&p, (span){0, p.n});
    return p;
}

static void free_arrays(problem *p) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        free(p->arrays[i]);
}

static void call(const variant *v, const problem *p, span s) {
    arguments a;
    ready_arguments ready;
    arrange_arguments(&a, v, p, p->arrays, s);
    make_ready(&ready, &a.list, NULL);
    prepare_direct_call(&ready);
    call_directly(v->declared->entry, &ready);
}

static void call_c(const problem *p) {
    call(variant_named(p->workload, F64, "c"), p, (span){0, p->n});
}

static void start_afresh(const problem *p) {
    if (is_reset(p))
        reset_outputs(p);
    else
        memset(p->arrays[1], POISON, bytes_of(p, 1));
}

/* In a matrix of order 3, the tasks {0, 2} and {2}. */
TEST(a_small_example_is_as_worked_out_on_paper) {
    task_set set = {.tasks.order = 3};
    task_set_add_task(&set);
    task_set_add_cut(&set, 0, 1);
    task_set_add_cut(&set, 2, 1);
    task_set_add_task(&set);
    task_set_add_cut(&set, 2, 1);
    task_set_finish(&set, 0, 3);
    const double big[] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, small[] = {1, 3, 7, 9, 9},
                 sums[] = {2, 2, 6, 4, 5, 6, 14, 8, 27};
    problem pack = with_tasks("pack", &set), inc = with_tasks("inc", &set);
    memcpy(pack.arrays[0], big, sizeof big);
    memcpy(inc.arrays[0], small, sizeof small);
    memcpy(inc.arrays[1], big, sizeof big);
    call_c(&pack);
    call_c(&inc);
    assert_int_equal(pack.n, 5);
    assert_memory_equal(pack.arrays[1], small, sizeof small);
    assert_memory_equal(inc.arrays[1], sums, sizeof sums);
    free_arrays(&pack);
    free_arrays(&inc);
    task_set_free(&set);
}

TEST(the_size_of_each_target_gives_all_the_tasks_of_its_case) {
    const workload *w = workload_named("inc");
    const target_list targets = targets_of(w);
    EACH_TARGET (t, &targets) {
        if (t->place != ON_ONE_THREAD) /* each case has one such target */
            continue;
        const task_recipe *r = submatrix_recipe_of(t->case_name);
        problem p = {w, t->case_name, F64, .n = t->n};
        problem_choose(&p, NULL);
        const isalab_tasks *all = &tasks_of(&p)->tasks;
        assert_int_equal(p.n, t->n);
        assert_int_equal(all->count, r->tasks);
        assert_near((double)all->index_count / (double)all->cut_count, (double)r->mean_cut,
                    0.04 * (double)r->mean_cut);
        assert_near((double)all->cut_count / (double)all->count, (double)r->cuts, 0.05 * (double)r->cuts);
    }
}

TEST(the_sweep_has_each_edge) {
    bool below = false, at = false, above = false, crosses = false, empty = false, many = false,
         alike = false;
    for (size_t draw = 1; draw <= DRAWS; draw++) {
        task_recipe r = draw_at(draw, 0, 1);
        isalab_tasks all = tasks_from(&r)->tasks;
        below = below || all.order == SMALLEST_SIDE - 1;
        at = at || all.order == SMALLEST_SIDE;
        above = above || all.order == SMALLEST_SIDE + 1;
        many = many || all.count > 65535;
        for (const isalab_cut *c = all.cut; c < all.cut + all.cut_count; c++)
            crosses = crosses || (c->big % SMALLEST_SIDE && c->length > 2 * SMALLEST_SIDE);
        for (size_t t = 1; t < all.count; t++) {
            const isalab_task *a = &all.task[t - 1], *b = &all.task[t];
            empty = empty || (a->cuts && !b->cuts);
            alike =
                alike || (a->cuts > 5 && a->cuts == b->cuts &&
                          !memcmp(all.cut + a->first_cut, all.cut + b->first_cut, a->cuts * sizeof *all.cut));
        }
    }
    assert_true(below && at && above && crosses && empty && many && alike);
}

static bool is_right_in_parts(const problem *p, size_t parts) {
    bool right = true;
    for (size_t part = 0; part < parts; part++)
        right = right && p->workload->answers->verify(p, split_of(p, part, parts), &(text){""});
    return right;
}

TEST(shares_make_the_whole_and_any_one_wrong_element_is_seen) {
    for (size_t i = 0; i < 40; i++) {
        task_recipe r = {7 + i / 2, 1 + i % 5, 3, 2, 3, .seed = i};
        problem p = with_tasks(i % 2 ? "inc" : "pack", tasks_from(&r));
        size_t parts = 1 + i * 7 % 23;
        start_afresh(&p);
        assert_false(is_right_in_parts(&p, parts));
        for (size_t part = 0; part < parts; part++)
            call(variant_named(p.workload, F64, "c"), &p, split_of(&p, part, parts));
        assert_true(is_right_in_parts(&p, parts));
        for (double *x = p.arrays[1]; x < (double *)p.arrays[1] + length_of(&p, 1); x++) {
            *x += 1;
            assert_false(is_right_in_parts(&p, parts));
            *x -= 1;
        }
        free_arrays(&p);
    }
}

static void assert_right_in_shares(const variant *v, task_recipe recipe, size_t least_n) {
    problem p = with_tasks(v->workload->name, tasks_from(&recipe));
    start_afresh(&p);
    for (size_t part = 0; part < 3; part++)
        call(v, &p, split_of(&p, part, 3));
    assert_true(p.n >= least_n && is_right_in_parts(&p, 1));
    free_arrays(&p);
}

/* A tuned kernel lists a long task in parts, which end within long cuts, or are full of short ones. */
TEST(every_cpu_kernel_is_right_on_long_tasks_in_shares) {
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        if (!kernel_open(&(open_kernel){0}, v, (runner_setting){0}, &(text){""}))
            continue;
        assert_right_in_shares(v, (task_recipe){2300, 1, 99, 300, 2, .seed = 1}, 5000000);
        assert_right_in_shares(v, (task_recipe){2300, 1, 1100, 1, 1, .seed = 1}, 1100000);
        assert_right_in_shares(v, (task_recipe){2300, 1, 550, 3, 1, .seed = 1}, 2000000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_example_is_as_worked_out_on_paper),
        cmocka_unit_test(the_size_of_each_target_gives_all_the_tasks_of_its_case),
        cmocka_unit_test(the_sweep_has_each_edge),
        cmocka_unit_test(shares_make_the_whole_and_any_one_wrong_element_is_seen),
        cmocka_unit_test(every_cpu_kernel_is_right_on_long_tasks_in_shares),
    };
    return registry_open(&(error){0}) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
