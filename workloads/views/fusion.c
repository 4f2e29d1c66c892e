/* The workload `fusion`. Its contract is include/isalab/fusion.h. The formulas are written out again here, in
 * double precision, so that a slip in the kernels' shared header cannot pass. */
#include "base/hash.h"
#include "view.h"
#include "view_verify.h"
#include <float.h>
#include <isalab/fusion.h>
#include <math.h>

enum { EACH = 4, Y1 = EACH };

static int formulas_of(const problem *p) {
    return p->case_name[0] == 'r' ? ISALAB_READS : ISALAB_WRITES;
}

/* Whole numbers from ±1 to ±32, or quarters from -1 to 0.75: a product of four is exact in f32. Or else
 * uniform in [0, 1). */
VECTORISED static void fill_array(float *x, uint32_t seed, dataset data, span s) {
    float unit = data == DATA_EXACT ? 1 : data == DATA_ZEROS ? 0.25f : 0x1p-24f;
    for (size_t i = s.first; i < s.first + s.count; i++) {
        int32_t bits = (int32_t)(hash_index(seed, i) >> 8), whole = bits % 64 - 32;
        x[i] = unit * (float)(data == DATA_EXACT   ? whole + (whole >= 0)
                              : data == DATA_ZEROS ? whole >> 3
                                                   : bits);
    }
}

static exact_sum fill(const problem *p, span s) {
    for (size_t k = 0; k < EACH; k++)
        fill_array(p->arrays[k], hash_index(input_seed(p), k), p->data, array_share(p, k, s));
    return 0;
}

static size_t arguments(const problem *p, void *const arrays[], span s, uint64_t out[]) {
    view_slice slice = view_slice_of(p, s, NULL);
    struct {
        uintptr_t x[EACH], y[EACH];
        isalab_shape shape;
    } kept = {.shape = slice.shape};
    for (size_t k = 0; k < EACH; k++) {
        kept.x[k] = element_address(p, arrays[k], slice.src_first);
        kept.y[k] = element_address(p, arrays[Y1 + k], slice.dst_first);
    }
    out[0] = s.count;
    out[1] = keep_for_call(out, &kept, sizeof kept);
    out[2] = out[1] + sizeof kept.x;
    out[3] = out[2] + sizeof kept.y;
    out[4] = (uint64_t)formulas_of(p);
    return 5;
}

/* Each statement is a sum of the x with these weights, or else one of the two with products. */
static const double WEIGHTS[2][EACH][EACH] = {
    [ISALAB_READS] = {{1, 1, 1, 1}, {0}, {1, 1, -1, 1}, {0}},
    [ISALAB_WRITES] = {{1, 0, 1, 0}, {0, 1, 0, 1}, {1, 0, 1, 1}, {1, 1, 1, 2}},
};

static inline double statement(const double w[EACH], int products, double a, double b, double c, double d) {
    return products == 0   ? w[0] * a + w[1] * b + w[2] * c + w[3] * d
           : products == 1 ? a * b * c * d
                           : a * b + c * d;
}

/* On real data, no input is negative, and four roundings lose at most half an ulp each of the largest sum. */
static inline bool is_close(double found, double expected, double subtracted, double slack) {
    return fabs(found - expected) <= slack * fabs(expected + 2 * subtracted);
}

typedef struct {
    const float *x[EACH], *y;
    const double *weights;
    int products; /* 0 for none, 1 for y2's and 2 for y4's */
    double slack;
} row_values;

static inline bool is_right(const row_values *v, size_t in, size_t out, double *expected) {
    double x3 = (double)v->x[2][in];
    *expected =
        statement(v->weights, v->products, (double)v->x[0][in], (double)v->x[1][in], x3, (double)v->x[3][in]);
    return is_close((double)v->y[out], *expected, v->weights[2] < 0 ? x3 : 0, v->slack);
}

VECTORISED static bool run_is_right(row_values v, size_t count) {
    size_t wrong = 0;
    double expected;
    for (size_t i = 0; i < count; i++)
        wrong += !is_right(&v, i, i, &expected);
    return !wrong;
}

static size_t judge_row(const problem *p, size_t array, const view_row *row, text *what) {
    size_t k = array - Y1, i = 0;
    int formulas = formulas_of(p);
    row_values v = {.y = (const float *)p->arrays[array] + row->dst,
                    WEIGHTS[formulas][k],
                    formulas == ISALAB_READS && k % 2 ? 1 + (k == 3) : 0,
                    is_exact(p->data) ? 0 : 3 * (double)FLT_EPSILON};
    double expected = 0;
    for (size_t j = 0; j < EACH; j++)
        v.x[j] = (const float *)p->arrays[j] + row->src;
    if (row->src_step == 1 && row->dst_step == 1 && run_is_right(v, row->count))
        return row->count;
    while (i < row->count && is_right(&v, i * row->src_step, i * row->dst_step, &expected))
        i++;
    if (i < row->count)
        *what = text_of("is %.9g, expected %.9g", (double)v.y[i * row->dst_step], expected);
    return i;
}

static bool verify(const problem *p, span s, text *why) {
    for (size_t k = 0; k < EACH; k++)
        if (!view_verify(p, Y1 + k, s, NULL, judge_row, why))
            return false;
    return true;
}

static size_t bytes_that_count(const problem *p) {
    return array_count(p->workload) * array_bytes(p);
}

// clang-format off
#define FLAT(about) {about, DENSE, 1, 1, 1, .takes_strides = true}
#define FIVE_D(about) {about, DENSE, 2, 5, 5, {50, 5, 5, 6}, .takes_strides = true}
#define INPUT(name) {name, .is_output = false}
#define OUTPUT(name) {name, .is_output = true}
// clang-format on

static const workload fusion = {
    .name = "fusion",
    .about = "Four element-wise statements, from four inputs into four outputs. The bytes that count are "
             "those eight arrays, once each, however often a variant moves them.",
    .inputs =
        "The inputs hold whole numbers from ±1 to ±32, hashed from the index and the seed. Every statement "
        "is then exact, with or without a fused multiply-add, so each output must equal the expected one.",
    .cases = (const char *const[]){"reads_flat", "reads_5d", "writes_flat", "writes_5d", NULL},
    .own =
        (view_form[]){FLAT("each statement reads all four inputs"), FIVE_D("the same in five dimensions"),
                      FLAT("later statements read earlier outputs"), FIVE_D("the same in five dimensions")},
    VIEW_FIELDS,
    .arrays = {INPUT("x1"), INPUT("x2"), INPUT("x3"), INPUT("x4"), OUTPUT("y1"), OUTPUT("y2"), OUTPUT("y3"),
               OUTPUT("y4")},
    .parameters = {COUNT_PARAMETER,
                   {"x", .kind = POINTER},
                   {"y", .kind = POINTER},
                   {"shape", .kind = POINTER},
                   {"formulas", SCALAR, .type = I32}},
    .calls = &(const call_hooks){arguments, VIEW_CALLS, .useful_bytes = bytes_that_count},
    .answers = &(const answer_hooks){fill, .verify = verify},
};
WORKLOAD(fusion)
