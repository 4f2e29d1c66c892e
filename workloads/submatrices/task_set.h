/* The tasks of a problem, on the host: building a set cut by cut, and sharing it out by columns. */
#pragma once

#include <isalab/tasks.h>
#include <stdbool.h>

/* With these and at most 2^40 elements, the sizes of all tasks together fit in 32 bits. */
enum { LARGEST_ORDER = 1 << 20, MOST_TASKS = 1 << 22 };

/* Start from {.tasks.order}, add tasks and their cuts, and finish. */
typedef struct {
    isalab_tasks tasks;
    isalab_task *task;
    isalab_cut *cut;
    size_t *before; /* for each column, and one more: how many elements lie in the chosen ones before it */
} task_set;

void task_set_add_task(task_set *set);
/* To the latest task. */
void task_set_add_cut(task_set *set, size_t big, size_t length);
/* Takes the latest task away again. */
void task_set_drop_task(task_set *set);
/* Chooses the columns that calls will handle. */
void task_set_finish(task_set *set, size_t first_column, size_t end_column);
void task_set_free(task_set *set);

/* A problem's n: the elements in the chosen columns. */
static inline size_t task_set_n(const task_set *set) {
    return set->before[set->tasks.order];
}

/* The first column with this many elements before it, or more. */
size_t column_after(const task_set *set, size_t elements);

/* One column of one small matrix. */
typedef struct {
    size_t task, j, column; /* the column's number there, and in the big matrix */
    size_t first_element;   /* in S */
    const isalab_cut *cut, *end;
} task_column;
/* Visits all that lie in a range of the big matrix's columns, until a visit returns false. */
bool each_task_column(const task_set *set, size_t first_column, size_t end_column,
                      bool (*visit)(const task_column *, void *), void *context);
