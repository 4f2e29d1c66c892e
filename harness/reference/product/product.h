/* A reference with the pragma `product`. Its answers are judged by what a matrix product must be, in far less
 * time than a call of the reference takes. docs/check-method.md has the method. */
#pragma once

#include "reference/reference.h"

/* A is m by k, B is k by n, and C is m by n. */
typedef struct {
    element_type type;
    size_t m, n, k;
    char *a, *b, *c;
    uint32_t seed;
    /* The sample: the elements of C at which so many rows and columns cross. It is all of a small C. */
    size_t sampled_rows, sampled_columns;
} product;

product product_of(const problem *p);
/* Which of the workload's arrays is ISALAB_MATRIX_A, B or C. */
size_t matrix_array(const reference *r, int matrix);
/* They rise with the index, from the first of C to the last. */
size_t sampled_row(const product *x, size_t index);
size_t sampled_column(const product *x, size_t index);

#define PRODUCT_INPUTS                                                                                       \
    "both factors hold real values, uniform from -1 to 1, in the timed runs. The first call, whose output "  \
    "is shown, is checked exactly on whole numbers from ±{1, 2, 3}. Each element is hashed from its index " \
    "and the seed."

/* The hook `list`. */
void product_list(sweep_list *list);

/* data.c: hooks. */
exact_sum product_fill(const problem *p, span s);
bool product_change(const problem *p, uint32_t choice, input_change *change);
text product_words(const problem *p);

/* elements.c: an element of C in more precision than its type's, and how far from that a right kernel
 * may be. */
typedef struct {
    long double value;
    double allowance;
} true_element;

/* Some elements, which are worked out together. */
enum { TILE_ROWS = 64, TILE_COLUMNS = 8 };
typedef struct {
    size_t row_count, column_count;
    size_t rows[TILE_ROWS], columns[TILE_COLUMNS];
} tile;

/* The rows of `out` are `stride` apart. */
void work_out_tile(const product *x, dataset data, const tile *t, true_element out[], size_t stride);

/* judge.c: the hooks, and a reference's cost as it is for a product. */
extern const answer_hooks product_answers;
cost product_cost(const problem *p, cost of_the_reference);
