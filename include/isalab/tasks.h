/* The index sets of the workloads pack and inc.
 *
 * A big matrix is square and column-major. A task picks the same sorted indices g from its rows and from its
 * columns, and so a submatrix; that is its small matrix, which is dense and column-major too. The small
 * matrices lie one after another in the array S. Tasks may overlap, be alike, or be empty.
 *
 * asm/submatrices/tasks.inc lays out the same structs. */
#ifndef ISALAB_TASKS_H
#define ISALAB_TASKS_H

#include <stddef.h>
#include <stdint.h>

/* A run of consecutive indices: g[small + k] = big + k, for k below length, which is never 0. A task's cuts
 * rise, and may touch but not overlap. */
typedef struct isalab_cut {
    uint32_t big, length, small;
} isalab_cut;

typedef struct isalab_task {
    size_t first_element; /* of its small matrix, in S */
    uint32_t size;        /* the order of that matrix: its cuts' lengths together */
    uint32_t first_index; /* the sizes of all earlier tasks together */
    uint32_t first_cut, cuts;
} isalab_task;

/* This struct is in host memory. For a GPU kernel, the arrays that it points to are on the GPU. Fields are
 * only ever added, at the end. */
typedef struct isalab_tasks {
    size_t order; /* of the big matrix, up to 2^20: "nbf", the number of basis functions */
    size_t count;
    const isalab_task *task;
    const isalab_cut *cut;
    /* The call handles the columns of the big matrix from first_column up to end_column, and must not write
     * to any other. Threads get different columns, so no update is lost. A GPU kernel gets them all. */
    size_t first_column, end_column;
    size_t cut_count, index_count, element_count; /* of all tasks together; the last is the length of S */
} isalab_tasks;

#endif
