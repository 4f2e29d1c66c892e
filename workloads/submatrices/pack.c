/* The workload `pack`. Its contract is include/isalab/pack.h. */
#include "submatrix.h"

enum { P, S };

static size_t length(const problem *p, size_t array) {
    const task_set *set = tasks_of(p);
    return array == P   ? set->tasks.order * set->tasks.order
           : array == S ? set->tasks.element_count
                        : index_length(set);
}

static exact_sum fill(const problem *p, span s) {
    fill_values(p, P, s);
    fill_index(p, s);
    return 0;
}

typedef struct {
    const problem *problem;
    text *why;
} inspection;

static bool is_poison(double element) {
    return element_bits(F64, element) == POISONED_BITS;
}

static bool column_is_packed(const task_column *at, void *context) {
    const inspection *in = context;
    const isalab_tasks *tasks = &tasks_of(in->problem)->tasks;
    const double *whole = in->problem->arrays[P], *big = whole + at->column * tasks->order;
    const double *small = (const double *)in->problem->arrays[S] + at->first_element;
    bool is_chosen = is_chosen_column(tasks, at->column);
    for (const isalab_cut *cut = at->cut; cut < at->end; cut++)
        for (size_t i = cut->small, row = cut->big; i < cut->small + cut->length; i++, row++) {
            if (is_chosen ? small[i] == big[row] : is_poison(small[i]))
                continue;
            *in->why = text_of("S[%zu, %zu] of task %zu ", i, at->j, at->task);
            if (!is_chosen)
                text_append(in->why, "was written, but %s", outside_text(tasks, at->column).s);
            else if (is_poison(small[i]))
                text_append(in->why, "was never written");
            else if (small[i] == whole[row * tasks->order + at->column])
                text_append(in->why, "is P[%zu, %zu], expected P[%zu, %zu]: both matrices are column-major",
                            at->column, row, row, at->column);
            else
                text_append(in->why, "is %.17g, expected P[%zu, %zu] = %.17g", small[i], row, at->column,
                            big[row]);
            return false;
        }
    return true;
}

static bool verify(const problem *p, span s, text *why) {
    span columns = columns_of(p, s);
    return each_task_column(tasks_of(p), columns.first, columns.first + columns.count, column_is_packed,
                            &(inspection){p, why});
}

static const workload pack = {
    .name = "pack",
    .about =
        "pack: S_t[i, j] = P[g_i, g_j]. Each task t copies the rows and columns g of a big matrix into a "
        "dense small one. The bytes that count are 8 for each packed element.",
    .inputs = "P holds whole numbers hashed from the index and the seed, and S starts as filler bytes.",
    .arrays = {[P] = {"P", .is_output = false},
               [S] = {"S", .is_output = true},
               [TASK_INDEX] = {"index", .is_index = true}},
    SUBMATRIX_FIELDS("P", "S"),
};
WORKLOAD(pack)
