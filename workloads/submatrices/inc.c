/* The workload `inc`. Its contract is include/isalab/inc.h. */
#include "base/alloc.h"
#include "submatrix.h"
#include <stdlib.h>

enum { S, V, START = TASK_INDEX + 1 };

/* The right answer is made for about this many elements of V at a time, which stay in the cache. */
enum { STRIP_ELEMENTS = 1 << 18 };

static size_t length(const problem *p, size_t array) {
    const task_set *set = tasks_of(p);
    return array == S            ? set->tasks.element_count
           : array == TASK_INDEX ? index_length(set)
                                 : set->tasks.order * set->tasks.order;
}

static exact_sum fill(const problem *p, span s) {
    fill_values(p, S, s);
    fill_values(p, START, s);
    fill_index(p, s);
    return 0;
}

typedef struct {
    const problem *problem;
    size_t first, end; /* columns */
    double *expected;
} strip;

static bool add_column(const task_column *at, void *context) {
    const strip *in = context;
    const isalab_tasks *tasks = &tasks_of(in->problem)->tasks;
    const double *small = (const double *)in->problem->arrays[S] + at->first_element;
    double *big = in->expected + (at->column - in->first) * tasks->order;
    for (const isalab_cut *cut = at->cut; cut < at->end && is_chosen_column(tasks, at->column); cut++)
        for (size_t k = 0; k < cut->length; k++)
            big[cut->big + k] += small[cut->small + k];
    return true;
}

static bool strip_is_right(strip *in, text *why) {
    const problem *p = in->problem;
    size_t order = tasks_of(p)->tasks.order, count = (in->end - in->first) * order, i = 0;
    const double *start = (const double *)p->arrays[START] + in->first * order;
    const double *found = (const double *)p->arrays[V] + in->first * order;
    memcpy(in->expected, start, count * sizeof *start);
    each_task_column(tasks_of(p), in->first, in->end, add_column, in);
    while (i < count && found[i] == in->expected[i])
        i++;
    if (i == count)
        return true;
    size_t column = in->first + i / order;
    *why = text_of("V[%zu, %zu] ", i % order, column);
    if (!is_chosen_column(&tasks_of(p)->tasks, column))
        text_append(why, "was changed, but %s", outside_text(&tasks_of(p)->tasks, column).s);
    else
        text_append(why, "went from %.17g to %.17g, expected %.17g", start[i], found[i], in->expected[i]);
    return false;
}

static bool verify(const problem *p, span s, text *why) {
    span columns = columns_of(p, s);
    size_t order = tasks_of(p)->tasks.order, width = 1 + STRIP_ELEMENTS / order,
           end = columns.first + columns.count;
    strip in = {p, .expected = allocate((width < order ? width : order) * order, sizeof *in.expected)};
    bool right = true;
    for (in.first = columns.first; right && in.first < end; in.first = in.end) {
        in.end = end - in.first < width ? end : in.first + width;
        right = strip_is_right(&in, why);
    }
    free(in.expected);
    return right;
}

static const workload inc = {
    .name = "inc",
    .about =
        "inc: V[g_i, g_j] += S_t[i, j]. Each task adds its small matrix into a big one, and tasks overlap. "
        "The bytes that count are 8 for each element of S.",
    .inputs =
        "S and V hold whole numbers hashed from the index and the seed, so sums are exact in any order. "
        "V is put back before every call, untimed.",
    .arrays = {[S] = {"S", .is_output = false},
               [V] = {"V", .is_output = true, .reset_from = START},
               [TASK_INDEX] = {"index", .is_index = true},
               [START] = {.name = "start"}},
    SUBMATRIX_FIELDS("S", "V"),
};
WORKLOAD(inc)
