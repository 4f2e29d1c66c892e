/* Elements of a product, each from its own row of A and column of B. */
#include "reference/product/product.h"

#include "reference/judge/allowance.h"
#include <float.h>
#include <math.h>
#include <sys/param.h>

enum { DEPTH = 256 }; /* of the part of B's columns that is gathered at a time */

/* In units of the type's rounding: the error that a term may have, and an addition. The first leaves room for
 * a product made of parts, as three TF32 products are, and the second for truncating. */
static const double ERROR_OF_A_TERM = 32, ERROR_OF_AN_ADD = 4;
/* Where the terms have random signs, the partial sums of any order stay so many times the terms' Euclidean
 * norm from the way to the total: on average, and at the most. */
static const double USUAL_STRAY = 2, WIDEST_STRAY = 8;
/* The terms of exact data are multiples of this. */
static const double EXACT_STEP = 1.0 / 16;

/* Of an element's terms. */
typedef struct {
    long double total, magnitudes, squares, not_zero;
} term_sums;

#define DEFINE_ADD_TERMS(name, Wide, magnitude, attributes)                                                  \
    attributes static void name(const double a[], const double b[][TILE_COLUMNS], size_t depth,              \
                                term_sums sums[]) {                                                          \
        Wide totals[TILE_COLUMNS] = {0}, magnitudes[TILE_COLUMNS] = {0}, squares[TILE_COLUMNS] = {0};        \
        Wide not_zero[TILE_COLUMNS] = {0};                                                                   \
        for (size_t p = 0; p < depth; p++)                                                                   \
            _Pragma("omp simd") for (size_t j = 0; j < TILE_COLUMNS; j++) {                                  \
                Wide term = (Wide)a[p] * (Wide)b[p][j];                                                      \
                totals[j] += term;                                                                           \
                magnitudes[j] += magnitude(term);                                                            \
                squares[j] += term * term;                                                                   \
                not_zero[j] += term != 0 ? (Wide)1 : (Wide)0;                                                \
            }                                                                                                \
        for (size_t j = 0; j < TILE_COLUMNS; j++) {                                                          \
            sums[j].total += (long double)totals[j];                                                         \
            sums[j].magnitudes += (long double)magnitudes[j];                                                \
            sums[j].squares += (long double)squares[j];                                                      \
            sums[j].not_zero += (long double)not_zero[j];                                                    \
        }                                                                                                    \
    }

DEFINE_ADD_TERMS(add_f32_terms, double, fabs, VECTORISED)
DEFINE_ADD_TERMS(add_f64_terms, long double, fabsl, )

static true_element element_from(const term_sums *s, element_type type, dataset data) {
    const long double unit = (long double)(type == F32 ? (double)FLT_EPSILON : DBL_EPSILON) / 2;
    const long double least = (long double)(type == F32 ? (double)FLT_TRUE_MIN : DBL_TRUE_MIN);
    long double norm = sqrtl(s->squares), total = fabsl(s->total);
    long double usual_sum = MIN(s->magnitudes, total + (long double)USUAL_STRAY * norm);
    long double largest_sum = MIN(s->magnitudes, total + (long double)WIDEST_STRAY * norm);
    if (is_exact(data) && largest_sum * unit < (long double)EXACT_STEP)
        return (true_element){s->total, 0};
    long double allowance = (long double)ERROR_OF_A_TERM * unit * s->magnitudes +
                            (long double)ERROR_OF_AN_ADD * s->not_zero * (unit * usual_sum + least);
    return (true_element){s->total, (double)allowance};
}

static void gather_columns(const product *x, const tile *t, span depth, double b[][TILE_COLUMNS]) {
    for (size_t p = 0; p < depth.count; p++)
        for (size_t j = 0; j < TILE_COLUMNS; j++) {
            size_t at = (depth.first + p) * x->n + t->columns[j < t->column_count ? j : 0];
            b[p][j] = x->type == F32 ? (double)((const float *)x->b)[at] : ((const double *)x->b)[at];
        }
}

void work_out_tile(const product *x, dataset data, const tile *t, true_element out[], size_t stride) {
    term_sums sums[TILE_ROWS][TILE_COLUMNS];
    double a[DEPTH], b[DEPTH][TILE_COLUMNS];
    memset(sums, 0, t->row_count * sizeof *sums);
    for (size_t first = 0; first < x->k; first += DEPTH) {
        size_t depth = MIN(x->k - first, DEPTH);
        gather_columns(x, t, (span){first, depth}, b);
        for (size_t i = 0; i < t->row_count; i++) {
            load_values(x->type, x->a + (t->rows[i] * x->k + first) * type_size(x->type), type_size(x->type),
                        depth, a);
            (x->type == F32 ? add_f32_terms : add_f64_terms)(a, b, depth, sums[i]);
        }
    }
    for (size_t i = 0; i < t->row_count; i++)
        for (size_t j = 0; j < t->column_count; j++)
            out[i * stride + j] = element_from(&sums[i][j], x->type, data);
}
