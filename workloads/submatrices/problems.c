/* How a set of tasks is parsed, listed and printed. */
#include "base/alloc.h"
#include "draws.h"
#include "submatrix.h"
#include "task_file.h"
#include <stdio.h>

const char *const submatrix_cases[] = {"taxol", "ubiquitin", "small", FILE_CASE, NULL};

/* Cuts in these molecules are short, and long ones would flatter a kernel. The tasks do not depend on --seed,
 * so that every run of a case has the same n. */
static const task_recipe RECIPES[] = {
    {.order = 1013, .tasks = 2000, .cuts = 52, .mean_cut = 6, .mean_gap = 12},
    {.order = 10292, .tasks = 1000, .cuts = 143, .mean_cut = 4, .mean_gap = 12},
    {.order = 114, .tasks = 642, .cuts = 9, .mean_cut = 8, .mean_gap = 4},
};

/* Drawing takes time and memory that grow with n, and comes before anyone asks whether the arrays fit. */
static const size_t MOST_SYNTHETIC = (size_t)1 << 33;

void tasks_set(problem *p, const task_set *set) {
    p->details = set;
    p->n = task_set_n(set);
}

const task_recipe *submatrix_recipe_of(const char *case_name) {
    for (size_t i = 0; i < COUNT_OF(RECIPES); i++)
        if (same(submatrix_cases[i], case_name))
            return &RECIPES[i];
    return NULL;
}

static text tasks_text(const task_set *set) {
    return text_of("%zu %s, nbf %zu", set->tasks.count, set->tasks.count == 1 ? "task" : "tasks",
                   set->tasks.order);
}

static bool read_tasks(problem_file *file, error *e) {
    static task_set set;
    if (!task_file_read(&set, file->path, e))
        return false;
    *file = (problem_file){file->path, tasks_digest(&set), task_set_n(&set), tasks_text(&set), &set};
    return true;
}

/* A size gives as many of the case's tasks as have at most p->n elements, and at least one. */
static void choose(problem *p, const problem_choice *choice) {
    if (!p->case_name) {
        task_recipe drawn = draw_at(choice->draw, p->n, p->seed);
        tasks_set(p, tasks_from(&drawn));
    } else if (submatrix_recipe_of(p->case_name)) {
        task_recipe scaled = *submatrix_recipe_of(p->case_name);
        scaled.tasks = p->n ? MOST_TASKS : 0;
        scaled.most_elements = p->n < MOST_SYNTHETIC ? p->n : MOST_SYNTHETIC;
        tasks_set(p, tasks_from(&scaled));
    } else if (choice->file.digest) {
        tasks_set(p, choice->file.details);
        p->digest = choice->file.digest;
    }
}

static void list(sweep_list *wanted) {
    for (size_t draw = !wanted->given.file.digest; draw <= (wanted->given.file.digest ? 0 : DRAWS); draw++) {
        problem p = wanted->like;
        choose(&p, &(problem_choice){.draw = draw, .file = wanted->given.file});
        sweep_list_add(wanted, (swept_problem){p.n, .draw = draw, .effort = effort_for_shape(p.n)});
    }
}

/* A report has a file's size, but not its tasks. */
static text name(const problem *p) {
    if (!tasks_of(p))
        return size_text(p->n);
    size_t count = tasks_of(p)->tasks.count;
    return text_of("%zu %s, n = %zu", count, count == 1 ? "task" : "tasks", p->n);
}

static text about_case(const workload *w, const char *case_name) {
    (void)w;
    const task_recipe *r = submatrix_recipe_of(case_name);
    return r ? text_of("nbf %zu; up to %zu cuts a task, of %zu on average, with gaps of %zu", r->order,
                       r->cuts, r->mean_cut, r->mean_gap)
             : (text){""};
}

static void print(const problem *p) {
    const task_set *set = tasks_of(p);
    const isalab_tasks *all = &set->tasks;
    printf("    %s, first_column %zu, end_column %zu\n", tasks_text(set).s, all->first_column,
           all->end_column);
    for (size_t t = 0; t < all->count && t < ITEMS_PRINTED; t++) {
        printf("    task %zu has the cuts {big, length, small}:", t);
        for (size_t k = 0; k < set->task[t].cuts && k < ITEMS_PRINTED; k++) {
            isalab_cut cut = set->cut[set->task[t].first_cut + k];
            printf(" {%u, %u, %u}", cut.big, cut.length, cut.small);
        }
        puts(set->task[t].cuts > ITEMS_PRINTED ? " ..." : set->task[t].cuts ? "" : " none");
    }
    print_input_arrays(p, 0);
}

static const char *likely_cause(size_t n, bool on_gpu) {
    if (n == 0)
        return "there may be no task, a task may have no cuts, and a call's columns may hold none";
    return on_gpu ? "a cut, a task or a block is missed, or threads add to one element without atomicAdd"
                  : "a cut or a column is not what the kernel takes it to be; the call below shows them";
}

static bool takes(const problem *p, text *why) {
    const isalab_tasks *all = &tasks_of(p)->tasks;
    if (!p->on_gpu || all->end_column - all->first_column == all->order)
        return true;
    *why = text_of("only a CPU thread is given some of the columns");
    return false;
}

static void tasks_for_option(const problem *p, void *tasks) {
    isalab_tasks counts = tasks_of(p)->tasks;
    counts.task = NULL;
    counts.cut = NULL;
    memcpy(tasks, &counts, sizeof counts);
}

static size_t matrix_order(const problem *p) {
    return tasks_of(p)->tasks.order;
}

const problem_hooks submatrix_problems = {
    .read_file = read_tasks,
    .choose = choose,
    .list = list,
    .draws = DRAWS,
    .name = name,
    .about_case = about_case,
    .print = print,
    .likely_cause = likely_cause,
    .takes = takes,
    .tasks_for_option = tasks_for_option,
    .matrix_order = matrix_order,
    .prepares_data = true,
};
