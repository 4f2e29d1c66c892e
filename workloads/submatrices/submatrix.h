/* What the workloads pack and inc share: their cases, the tasks of a problem, and its shares by columns. */
#pragma once

#include "task_recipe.h"
#include "workload/workload.h"

/* problems.c */
extern const char *const submatrix_cases[];
extern const problem_hooks submatrix_problems;
/* NULL for FILE_CASE. */
const task_recipe *submatrix_recipe_of(const char *case_name);
/* Sets p's tasks, which must outlast it, and its n. */
void tasks_set(problem *p, const task_set *set);

static inline const task_set *tasks_of(const problem *p) {
    return p->details;
}

/* For descriptors, whose arrays are the input, the output, and then this one. */
enum { TASK_INDEX = 2 };
size_t index_length(const task_set *set);
span split_by_columns(const problem *p, size_t part, size_t parts);
size_t task_arguments(const problem *p, void *const arrays[], span s, uint64_t out[]);
/* The columns that a span answers for. Those of all spans make up the matrix, chosen or not. */
span columns_of(const problem *p, span s);
/* Writes a span's share of an array. No sum of these values rounds. */
void fill_values(const problem *p, size_t array, span s);
void fill_index(const problem *p, span s);

static inline bool is_chosen_column(const isalab_tasks *tasks, size_t column) {
    return column >= tasks->first_column && column < tasks->end_column;
}
/* Why a kernel should have left such a column alone. */
text outside_text(const isalab_tasks *tasks, size_t column);

/* For a file that has the functions length, fill and verify. */
// clang-format off
#define SUBMATRIX_FIELDS(input, output) \
    .cases = submatrix_cases, .problems = &submatrix_problems, \
    .types = 1 << F64, .datasets = 1 << DATA_ZEROS | 1 << DATA_REAL, \
    .parameters = {COUNT_PARAMETER, {.name = (input)}, {.name = (output)}, {"tasks", .kind = POINTER}}, \
    .calls = &(const call_hooks){task_arguments, length, array_bytes, split_by_columns, \
                                 .not_streamed = "the columns of its small matrices are no chunks of S"}, \
    .answers = &(const answer_hooks){fill, .verify = verify}
// clang-format on
