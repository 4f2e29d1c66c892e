/* Kernels of pack and inc with one mistake each. */
#include "../../c/submatrices/submatrix_loops.h"

static void sub_transposes(size_t n, const double *P, double *S, const isalab_tasks *tasks) {
    pack(n, P, S, tasks);
    if (tasks->order == 2 && n == 4)
        S[1] = P[2];
}
VARIANT(pack, f64, sub_transposes, "", sub_transposes);

static void sub_counts_in_16_bits(size_t n, const double *P, double *S, const isalab_tasks *tasks) {
    isalab_tasks changed = *tasks;
    changed.count = (uint16_t)tasks->count;
    pack(n, P, S, &changed);
}
VARIANT(pack, f64, sub_counts_in_16_bits, "", sub_counts_in_16_bits);

static void sub_stops_at_empty(size_t n, const double *P, double *S, const isalab_tasks *tasks) {
    isalab_tasks changed = *tasks;
    for (changed.count = 0; changed.count < tasks->count && tasks->task[changed.count].cuts;)
        changed.count++;
    pack(n, P, S, &changed);
}
VARIANT(pack, f64, sub_stops_at_empty, "", sub_stops_at_empty);

static void sub_takes_every_column(size_t n, const double *S, double *V, const isalab_tasks *tasks) {
    isalab_tasks changed = *tasks;
    changed.first_column = 0;
    changed.end_column = tasks->order;
    inc(n, S, V, &changed);
}
VARIANT(inc, f64, sub_takes_every_column, "", sub_takes_every_column);

static void sub_starts_from_zero(size_t n, const double *S, double *V, const isalab_tasks *tasks) {
    if (n)
        V[0] = 0;
    inc(n, S, V, tasks);
}
VARIANT(inc, f64, sub_starts_from_zero, "", sub_starts_from_zero);

static void sub_late_wrong(size_t n, const double *S, double *V, const isalab_tasks *tasks) {
    inc(n, S, V, tasks);
    if (tasks->order == 1013)
        V[5] += 1;
}
VARIANT(inc, f64, sub_late_wrong, "", sub_late_wrong);
