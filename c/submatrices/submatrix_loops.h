/* The plain C pack and inc, which are also the specification of every other variant. submatrix_O0.c,
 * submatrix_O2.c and submatrix_O3.c compile this same text.
 *
 * They go task by task and column by column, so S is passed through in order. The innermost loop is one cut
 * long: a few elements, and seldom the same number twice running. */
#include <isalab/inc.h>
#include <isalab/pack.h>

static size_t first_column(const isalab_cut *cut, const isalab_tasks *tasks) {
    return cut->big > tasks->first_column ? cut->big : tasks->first_column;
}

static size_t end_column(const isalab_cut *cut, const isalab_tasks *tasks) {
    return cut->big + cut->length < tasks->end_column ? cut->big + cut->length : tasks->end_column;
}

static void pack(size_t n, const double *restrict P, double *restrict S, const isalab_tasks *tasks) {
    (void)n;
    for (const isalab_task *t = tasks->task; t < tasks->task + tasks->count; t++) {
        const isalab_cut *cuts = tasks->cut + t->first_cut, *end = cuts + t->cuts;
        for (const isalab_cut *across = cuts; across < end; across++)
            for (size_t c = first_column(across, tasks); c < end_column(across, tasks); c++) {
                const double *big = P + c * tasks->order;
                double *small = S + t->first_element + (across->small + c - across->big) * t->size;
                for (const isalab_cut *down = cuts; down < end; down++)
                    for (size_t k = 0; k < down->length; k++)
                        small[down->small + k] = big[down->big + k];
            }
    }
}

static void inc(size_t n, const double *restrict S, double *restrict V, const isalab_tasks *tasks) {
    (void)n;
    for (const isalab_task *t = tasks->task; t < tasks->task + tasks->count; t++) {
        const isalab_cut *cuts = tasks->cut + t->first_cut, *end = cuts + t->cuts;
        for (const isalab_cut *across = cuts; across < end; across++)
            for (size_t c = first_column(across, tasks); c < end_column(across, tasks); c++) {
                double *big = V + c * tasks->order;
                const double *small = S + t->first_element + (across->small + c - across->big) * t->size;
                for (const isalab_cut *down = cuts; down < end; down++)
                    for (size_t k = 0; k < down->length; k++)
                        big[down->big + k] += small[down->small + k];
            }
    }
}
