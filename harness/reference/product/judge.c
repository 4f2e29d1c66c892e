/* Two tests of a product. The sample's elements are compared one by one. And by Freivalds' test, C w must be
 * A (B w) for random weights w, which costs only a pass over each matrix. That test merely picks out rows,
 * whose elements are then compared one by one too, so it can raise no false alarm. */
#include "reference/product/product.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "platform/team.h"
#include "reference/judge/allowance.h"
#include <math.h>
#include <stdlib.h>

/* One allocation, which p->expected points to. */
typedef struct {
    product product; /* its arrays are those that were filled, of which a kernel may get copies */
    dataset data;
    bool has_sample, has_weights;
    double *weights, *b_weighted, *row_sums; /* w, B w and A (B w) */
    double row_allowance;
    true_element sample[];
} expected_product;

/* On exact data, a wrong element always changes its row's sum. On special values, no sum is a number. */
static expected_product tests_for(const problem *p) {
    expected_product e = {product_of(p), p->data, .has_sample = !is_exact(p->data)};
    const product *x = &e.product;
    bool is_all_sampled = e.has_sample && x->sampled_rows * x->sampled_columns == x->m * x->n;
    e.has_weights = !is_all_sampled && p->data != DATA_SPECIAL;
    return e;
}

static size_t sample_size(const expected_product *e) {
    return e->has_sample ? e->product.sampled_rows * e->product.sampled_columns : 0;
}

static size_t product_judging_bytes(const problem *p) {
    const expected_product e = tests_for(p);
    return sizeof e + sample_size(&e) * sizeof *e.sample +
           (e.product.m + e.product.n + e.product.k) * sizeof *e.weights;
}

cost product_cost(const problem *p, cost of_the_reference) {
    return (cost){of_the_reference.flops, of_the_reference.debug_seconds,
                  .judge_bytes = product_judging_bytes(p)};
}

/* A sum for each lane, since a compiler may not reorder one sum to vectorise it. */
VECTORISED static double dot(const double a[], const double b[], size_t count) {
    enum { LANES = 16 };
    double sums[LANES] = {0}, sum = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sum += a[i] * b[i];
    for (size_t lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

static double weighted_sum(element_type type, const char *matrix, size_t row, const double weights[],
                           size_t length) {
    double sum = 0, values[VALUES_A_BATCH];
    for (size_t first = 0; first < length; first += VALUES_A_BATCH) {
        size_t count = length - first < VALUES_A_BATCH ? length - first : VALUES_A_BATCH;
        load_values(type, matrix + (row * length + first) * type_size(type), type_size(type), count, values);
        sum += dot(values, weights + first, count);
    }
    return sum;
}

/* A matrix times a vector. */
typedef struct {
    element_type type;
    const char *matrix;
    size_t rows, columns;
    const double *weights;
    double *sums;
} weighing;

static void weigh_rows(void *argument, size_t thread, size_t threads) {
    const weighing *w = argument;
    span rows = split_in_units(w->rows, 1, thread, threads);
    for (size_t row = rows.first; row < rows.first + rows.count; row++)
        w->sums[row] = weighted_sum(w->type, w->matrix, row, w->weights, w->columns);
}

static void work_out_sample(void *argument, size_t thread, size_t threads) {
    expected_product *e = argument;
    const product *x = &e->product;
    for (size_t i = 0, number = 0; i < x->sampled_rows; i += TILE_ROWS)
        for (size_t j = 0; j < x->sampled_columns; j += TILE_COLUMNS) {
            if (number++ % threads != thread)
                continue;
            tile t = {0};
            for (; t.row_count < TILE_ROWS && i + t.row_count < x->sampled_rows; t.row_count++)
                t.rows[t.row_count] = sampled_row(x, i + t.row_count);
            for (; t.column_count < TILE_COLUMNS && j + t.column_count < x->sampled_columns; t.column_count++)
                t.columns[t.column_count] = sampled_column(x, j + t.column_count);
            work_out_tile(x, e->data, &t, e->sample + i * x->sampled_columns + j, x->sampled_columns);
        }
}

/* From 1 to 2, of either sign. They have few bits, so that their sums with exact data are exact too. */
static double weight(uint32_t seed, size_t column) {
    enum { STEPS = 1 << 12 };
    uint32_t bits = hash_index(scramble(seed + 1), column);
    return (bits >> 31 ? -1 : 1) * (1 + (double)(bits % STEPS) / STEPS);
}

/* The weights' signs make the errors of a row's n elements add up to about the root of n times one. */
static double row_allowance(const expected_product *e) {
    double squares = 0;
    for (size_t i = 0; i < sample_size(e); i++)
        squares += e->sample[i].allowance * e->sample[i].allowance;
    return squares > 0 ? 2 * sqrt(squares / (double)sample_size(e) * (double)e->product.n) : 0;
}

static bool product_expect(problem *p) {
    free(p->expected);
    expected_product *e = allocate(product_judging_bytes(p), 1);
    p->expected = (struct expectation *)e;
    *e = tests_for(p);
    if (e->has_sample)
        team_run(work_out_sample, e);
    if (!e->has_weights)
        return true;
    e->weights = (double *)(e->sample + sample_size(e));
    e->b_weighted = e->weights + e->product.n;
    e->row_sums = e->b_weighted + e->product.k;
    for (size_t j = 0; j < e->product.n; j++)
        e->weights[j] = weight(input_seed(p), j);
    const product *x = &e->product;
    team_run(weigh_rows, &(weighing){x->type, x->b, x->k, x->n, e->weights, e->b_weighted});
    team_run(weigh_rows, &(weighing){x->type, x->a, x->m, x->k, e->b_weighted, e->row_sums});
    e->row_allowance = row_allowance(e);
    return true;
}

static double element_of_c(const product *x, size_t row, size_t column) {
    return element_value(x->type, x->c + (row * x->n + column) * type_size(x->type));
}

static bool is_right(const problem *p, const product *x, size_t row, size_t column, const true_element *truth,
                     text *why) {
    double found = element_of_c(x, row, column);
    double rounded = x->type == F32 ? (double)(float)truth->value : (double)truth->value;
    if (isfinite(rounded) ? fabsl((long double)found - truth->value) <= (long double)truth->allowance
                          : found == rounded || (isnan(found) && isnan(rounded)))
        return true;
    bool is_unwritten = found == poison_value(x->type);
    text what = is_unwritten ? text_of("was never written%s;", x->type == F64 ? ", or only added to" : "")
                             : text_of("is %s,", element_text(x->type, element_bits(x->type, found)).s);
    *why =
        text_of("%s[%zu], in row %zu and column %zu, %s expected %s%s",
                p->workload->arrays[matrix_array(reference_of(p), ISALAB_MATRIX_C)].name, row * x->n + column,
                row, column, what.s, element_text(x->type, element_bits(x->type, rounded)).s,
                allowances_text(is_unwritten ? (double)NAN : fabs(found - rounded), truth->allowance).s);
    return false;
}

static bool row_is_right(const problem *p, const product *x, size_t row, text *why) {
    const expected_product *e = (const expected_product *)p->expected;
    if (fabs(weighted_sum(x->type, x->c, row, e->weights, x->n) - e->row_sums[row]) <= e->row_allowance)
        return true;
    for (size_t first = 0; first < x->n; first += TILE_COLUMNS) {
        true_element truths[TILE_COLUMNS];
        tile t = {.row_count = 1, .rows = {row}};
        for (; t.column_count < TILE_COLUMNS && first + t.column_count < x->n; t.column_count++)
            t.columns[t.column_count] = first + t.column_count;
        work_out_tile(&e->product, p->data, &t, truths, 0);
        for (size_t j = 0; j < t.column_count; j++)
            if (!is_right(p, x, row, first + j, &truths[j], why))
                return false;
    }
    return true;
}

/* A span has the rows that begin in its share of C. */
static bool product_verify(const problem *p, span s, text *why) {
    const expected_product *e = (const expected_product *)p->expected;
    const product x = product_of(p);
    const span share = array_share(p, matrix_array(reference_of(p), ISALAB_MATRIX_C), s);
    if (!share.count)
        return true;
    size_t first = (share.first + x.n - 1) / x.n, end = (share.first + share.count + x.n - 1) / x.n;
    for (size_t row = first; row < end && e->has_weights; row++)
        if (!row_is_right(p, &x, row, why))
            return false;
    for (size_t i = 0; i < x.sampled_rows && e->has_sample; i++)
        for (size_t j = 0, row = sampled_row(&x, i); j < x.sampled_columns && row >= first && row < end; j++)
            if (!is_right(p, &x, row, sampled_column(&x, j), &e->sample[i * x.sampled_columns + j], why))
                return false;
    return true;
}

static double product_error(const problem *p, uint64_t result) {
    (void)result;
    const expected_product *e = (const expected_product *)p->expected;
    const product x = product_of(p);
    long double errors = 0, values = 0;
    for (size_t i = 0; i < x.sampled_rows; i++)
        for (size_t j = 0; j < x.sampled_columns; j++) {
            long double value = e->sample[i * x.sampled_columns + j].value;
            long double off =
                (long double)element_of_c(&x, sampled_row(&x, i), sampled_column(&x, j)) - value;
            errors += off * off;
            values += value * value;
        }
    return (double)sqrtl(errors / values);
}

const answer_hooks product_answers = {product_fill,  product_expect,           product_change,
                                      product_words, .verify = product_verify, .error = product_error};
