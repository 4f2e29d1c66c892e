#include "submatrix.h"

#include "base/hash.h"

static size_t task_bytes(const task_set *set) {
    return set->tasks.count * sizeof *set->task;
}

/* The tasks and then the cuts, in whole elements. */
size_t index_length(const task_set *set) {
    return (task_bytes(set) + set->tasks.cut_count * sizeof *set->cut + sizeof(double) - 1) / sizeof(double);
}

/* A span counts elements in the order of the big matrix's columns, and ends where a column does. */
span split_by_columns(const problem *p, size_t part, size_t parts) {
    size_t first = tasks_of(p)->before[column_after(tasks_of(p), p->n * part / parts)];
    return (span){first, tasks_of(p)->before[column_after(tasks_of(p), p->n * (part + 1) / parts)] - first};
}

static size_t column_at(const problem *p, size_t elements) {
    return elements == p->n ? tasks_of(p)->tasks.order : column_after(tasks_of(p), elements);
}

span columns_of(const problem *p, span s) {
    size_t first = p->n ? column_at(p, s.first) : 0;
    return (span){first, column_at(p, s.first + s.count) - first};
}

size_t task_arguments(const problem *p, void *const arrays[], span s, uint64_t out[]) {
    isalab_tasks tasks = tasks_of(p)->tasks;
    span columns = columns_of(p, s);
    tasks.task = arrays[TASK_INDEX];
    tasks.cut = (const isalab_cut *)(tasks.task + tasks.count);
    if (s.count < p->n) {
        tasks.first_column = columns.first;
        tasks.end_column = columns.first + columns.count;
    }
    out[0] = s.count;
    out[1] = (uintptr_t)arrays[0];
    out[2] = (uintptr_t)arrays[1];
    out[3] = keep_for_call(out, &tasks, sizeof tasks);
    return 4;
}

/* Below 2^30: MOST_TASKS of them and one more add up within a double's 53 bits. They are odd, and so never 0,
 * unless they are from -2 to 1. */
VECTORISED static void write_whole_numbers(uint32_t seed, dataset data, double *values, span s) {
    double unit = data == DATA_REAL ? 0x1p-30 : 1;
    for (size_t i = s.first; i < s.first + s.count; i++) {
        int32_t bits = (int32_t)hash_index(seed, i);
        values[i] = unit * (data == DATA_ZEROS ? bits >> 30 : bits / 2 | 1);
    }
}

void fill_values(const problem *p, size_t array, span s) {
    write_whole_numbers(hash_index(scramble(input_seed(p)), array), p->data, p->arrays[array],
                        array_share(p, array, s));
}

void fill_index(const problem *p, span s) {
    const task_set *set = tasks_of(p);
    isalab_task *task = p->arrays[TASK_INDEX];
    if (s.first != 0 || (p->n && !s.count))
        return;
    memset(task, 0, bytes_of(p, TASK_INDEX));
    for (size_t t = 0; t < set->tasks.count; t++)
        task[t] = set->task[t];
    for (size_t k = 0; k < set->tasks.cut_count; k++)
        ((isalab_cut *)(task + set->tasks.count))[k] = set->cut[k];
}

text outside_text(const isalab_tasks *tasks, size_t column) {
    return text_of("column %zu of the big matrix is not this call's: first_column is %zu, and end_column %zu",
                   column, tasks->first_column, tasks->end_column);
}
