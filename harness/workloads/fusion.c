/* The workload `fusion`. Its contract is include/isalab/fusion.h. The formulas are written out again here, in
 * double precision, so that a slip in the kernels' shared header cannot pass. */
#include "base/hash.h"
#include "workloads/case_study.h"
#include "workloads/view.h"
#include "workloads/view_verify.h"
#include <float.h>
#include <isalab/fusion.h>
#include <math.h>

enum { EACH = 4, Y1 = EACH };

static int formulas_of(const problem *p) {
    return p->case_name[0] == 'r' ? ISALAB_READS : ISALAB_WRITES;
}

/* Whole numbers from ±1 to ±32: a product of four is exact in f32. Or else uniform in [0, 1). */
VECTORISED static void fill_array(float *x, uint32_t seed, bool exact, span s) {
    for (size_t i = s.first; i < s.first + s.count; i++) {
        int32_t bits = (int32_t)(hash_index(seed, i) >> 8), whole = bits % 64 - 32;
        x[i] = (float)(exact ? whole + (whole >= 0) : bits) * (exact ? 1 : 0x1p-24f);
    }
}

static exact_sum fill(const problem *p, span s) {
    for (size_t k = 0; k < EACH; k++)
        fill_array(p->arrays[k], hash_index(p->seed, k), p->data == DATA_EXACT, array_share(p, k, s));
    return 0;
}

static size_t arguments(const problem *p, void *const arrays[], span s, uintptr_t out[]) {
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
    out[4] = (uintptr_t)formulas_of(p);
    return 5;
}

/* Each statement is a sum of the x with these weights, or else one of the two with products. */
static const double WEIGHTS[2][EACH][EACH] = {
    [ISALAB_READS] = {{1, 1, 1, 1}, {0}, {1, 1, -1, 1}, {0}},
    [ISALAB_WRITES] = {{1, 0, 1, 0}, {0, 1, 0, 1}, {1, 0, 1, 1}, {1, 1, 1, 2}},
};

/* On real data, four roundings of at most half an ulp each; the inputs are not negative. */
static size_t judge_row(const problem *p, size_t array, const view_row *row, text *what) {
    const float *x1 = p->arrays[0], *x2 = p->arrays[1], *x3 = p->arrays[2], *x4 = p->arrays[3];
    const float *y = (const float *)p->arrays[array] + row->dst;
    const double *w = WEIGHTS[formulas_of(p)][array - Y1],
                 slack = p->data == DATA_EXACT ? 0 : 3 * (double)FLT_EPSILON;
    bool has_products = formulas_of(p) == ISALAB_READS && (array - Y1) % 2, is_y2 = array == Y1 + 1;
    for (size_t i = 0, at = row->src; i < row->count; i++, at += row->src_step) {
        double a = (double)x1[at], b = (double)x2[at], c = (double)x3[at], d = (double)x4[at];
        double expected = !has_products ? w[0] * a + w[1] * b + w[2] * c + w[3] * d
                          : is_y2       ? a * b * c * d
                                        : a * b + c * d;
        double found = (double)y[i * row->dst_step],
               scale = !has_products && w[2] < 0 ? expected + 2 * c : expected;
        if (!(fabs(found - expected) <= slack * fabs(scale))) {
            *what = text_of("is %.9g, expected %.9g", found, expected);
            return i;
        }
    }
    return row->count;
}

static bool verify(const problem *p, span s, text *why) {
    for (size_t k = 0; k < EACH; k++)
        if (!view_verify(p, Y1 + k, s, NULL, judge_row, why))
            return false;
    return true;
}

static size_t useful_bytes(const problem *p) {
    return array_count(p->workload) * array_bytes(p);
}

/* The reported size and, for one CPU thread, the largest of the same form up to 2^24. */
enum { FULL = 50 * 5 * 5 * 6 * 5400, SMALL = 50 * 5 * 5 * 6 * 2236 };
#define EVERY_CASE .gpu_ratio = 1.00, .gpu_yardstick = 0.95
#define LEVEL_WITH(flat) .level_with = FULL, .level_case = (flat), .level_within = 0.02

static const target targets[] = {
    {F32, SMALL, .case_name = "reads_flat"},
    {F32, FULL, "reads_flat", EVERY_CASE,
     .rivalries = {{"cuda_tuned", "cuda_unfused", 2.3},
                   {"c", "c_unfused", 1.5},
                   {"avx2_tuned", "c_unfused", 1.5}}},
    {F32, SMALL, .case_name = "reads_5d"},
    {F32, FULL, "reads_5d", EVERY_CASE, LEVEL_WITH("reads_flat")},
    {F32, SMALL, .case_name = "writes_flat"},
    {F32, FULL, "writes_flat", EVERY_CASE, .rivalries = {{"cuda_tuned", "cuda_unfused", 1.4}}},
    {F32, SMALL, .case_name = "writes_5d"},
    {F32, FULL, "writes_5d", EVERY_CASE, LEVEL_WITH("writes_flat")},
    {0},
};

// clang-format off
#define FLAT(about) {about, DENSE, 1, 1, 1, .takes_strides = true}
#define FIVE_D(about) {about, DENSE, 2, 5, 5, {50, 5, 5, 6}, .takes_strides = true}
#define INPUT(name) {name, false, .is_indirect = true}
#define OUTPUT(name) {name, true, .is_indirect = true}
// clang-format on

extern const case_study fusion_study;

static const workload fusion = {
    .name = "fusion",
    .about =
        "Four element-wise statements, from four inputs into four outputs. The bytes that count are those "
        "eight arrays, once each, however often a variant moves them.",
    .inputs =
        "The inputs hold whole numbers from ±1 to ±32, hashed from the index and the seed. Every statement "
        "is then exact, with or without a fused multiply-add, so each output must equal the expected one.",
    .operations = 11,
    .order = 5,
    .cases = (const char *const[]){"reads_flat", "reads_5d", "writes_flat", "writes_5d", NULL},
    .forms = (const view_form[]){FLAT("each statement reads all four inputs"),
                                 FIVE_D("the same in five dimensions"),
                                 FLAT("later statements read earlier outputs"),
                                 FIVE_D("the same in five dimensions")},
    .types_left_out = 1 << I32 | 1 << F64,
    .lab_type = F32,
    .peer_type = F32,
    .targets = targets,
    .yardstick = "copy",
    .study = &fusion_study,
    .arrays = {INPUT("x1"), INPUT("x2"), INPUT("x3"), INPUT("x4"), OUTPUT("y1"), OUTPUT("y2"), OUTPUT("y3"),
               OUTPUT("y4")},
    .length = view_length,
    .more_arguments = {"x", "y", "shape", "formulas"},
    .useful_bytes = useful_bytes,
    .split = view_split,
    .fill = fill,
    .arguments = arguments,
    .verify = verify,
};
WORKLOAD(fusion)
