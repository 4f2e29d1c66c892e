/* The workload `scan`. Its contract is include/isalab/scan.h, and its data is that of sums.h. No element is
 * 0, so an inclusive sum never equals the exclusive one beside it. */
#include "workloads/scan.h"

#include "workloads/sums.h"
#include <float.h>
#include <math.h>

static bool is_exclusive(const problem *p) {
    return same(p->case_name, "exclusive");
}

/* Not 0, so that a CPU kernel cannot ignore it. */
static int32_t first_carry(const problem *p) {
    return p->on_gpu ? 0 : 1000;
}

VECTORISED static int64_t fill_exact(const problem *p, span s) {
    uint32_t seed = scramble(p->seed);
    bool is_float = p->type == F32;
    void *src = p->arrays[SRC];
    int64_t sum = 0;
    for (size_t i = s.first; i < s.first + s.count; i++) {
        uint32_t bits = hash_index(seed, i);
        int32_t value = small_value(bits >> 16, bits & 1);
        if (is_float)
            ((float *)src)[i] = (float)value;
        else
            ((int32_t *)src)[i] = value;
        sum += value;
    }
    return sum;
}

static exact_sum fill(const problem *p, span s) {
    exact_sum sum = p->data == DATA_EXACT ? fill_exact(p, s) : 0;
    for (size_t i = s.first; i < s.first + s.count && p->data == DATA_REAL; i++)
        sum += store_real(p, SRC, i);
    return sum;
}

static size_t arguments(const problem *p, void *const arrays[], span s, uintptr_t out[]) {
    out[0] = s.count;
    out[1] = element_address(p, arrays[SRC], s.first);
    out[2] = element_address(p, arrays[DST], s.first);
    out[3] = is_exclusive(p);
    if (p->on_gpu)
        return 4;
    const scan_piece *piece = p->piece ? p->piece : &(const scan_piece){0};
    out[4] = p->hinted ? element_address(p, arrays[SRC], piece->next) : 0;
    out[5] = element_bits(p->type, first_carry(p) + piece->before);
    return 6;
}

/* With the carry. `sum` is in units of 2^-fraction_bits. */
static judgement judge_total(const problem *p, double result, exact_sum sum) {
    return judge_sum(p, result, sum + ((exact_sum)first_carry(p) << fraction_bits(p)), fraction_bits(p),
                     p->n + 1);
}

static judgement judge(const problem *p, double result) {
    return judge_total(p, result, p->reference);
}

static text explain(const problem *p, double result) {
    bool lacks_carry = judge_sum(p, result, p->reference, fraction_bits(p), p->n).right;
    return text_of("%sit must return its carry plus all of src, in either case and when n is 0",
                   lacks_carry ? "the carry is left out: " : "");
}

/* Of the last element. */
static double output_error(const problem *p) {
    double left_out = is_exclusive(p) ? element_at(p, SRC, p->n - 1) : 0;
    return judge_total(p, element_at(p, DST, p->n - 1),
                       p->reference - (exact_sum)ldexp(left_out, fraction_bits(p)))
        .rounding_error;
}

/* Where nothing rounds, dst is right if its first element is, and each other is the one before it plus an
 * element of src. So a span can be verified without the sum of all before it. `first` is at least 1. */
VECTORISED static bool steps_are_right(const problem *p, size_t first, size_t end) {
    const uint32_t *whole_src = p->arrays[SRC], *whole_dst = p->arrays[DST];
    const float *src = p->arrays[SRC], *dst = p->arrays[DST];
    size_t lag = is_exclusive(p);
    int wrong = 0;
    if (p->type == I32)
        for (size_t i = first; i < end; i++)
            wrong |= whole_dst[i] != whole_dst[i - 1] + whole_src[i - lag];
    else
        for (size_t i = first; i < end; i++)
            wrong |= dst[i] != dst[i - 1] + src[i - lag];
    return !wrong;
}

static double expected_after_step(const problem *p, size_t i) {
    size_t lag = is_exclusive(p);
    double before = i ? element_at(p, DST, i - 1) : first_carry(p);
    double added = i >= lag ? element_at(p, SRC, i - lag) : 0;
    return add_results(p, (double[]){before, added}, 2);
}

/* Each of these returns the first wrong element, or the end of the span. */
static size_t find_wrong_step(const problem *p, span s, double *expected) {
    size_t i = s.first, end = s.first + s.count;
    if (i < end && element_at(p, DST, i) == expected_after_step(p, i) && steps_are_right(p, i + 1, end))
        return end;
    while (i < end && element_at(p, DST, i) == (*expected = expected_after_step(p, i)))
        i++;
    return i;
}

VECTORISED static int64_t sum_of_units(const float *src, size_t n, float units_in_one) {
    int64_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += (int32_t)(src[i] * units_in_one);
    return sum;
}

/* The bound is judge_sum's, in a form fast enough for every element. */
static size_t find_wrong_rounding(const problem *p, span s, double *expected) {
    const float *src = p->arrays[SRC], *dst = p->arrays[DST], units_in_one = ldexpf(1, fraction_bits(p));
    bool exclusive = is_exclusive(p);
    double unit = 1 / (double)units_in_one, carry = first_carry(p);
    int64_t sum = sum_of_units(src, s.first, units_in_one);
    for (size_t i = s.first; i < s.first + s.count; i++) {
        int64_t before = sum;
        sum += (int32_t)(src[i] * units_in_one);
        *expected = carry + unit * (double)(exclusive ? before : sum);
        if (!(fabs((double)dst[i] - *expected) <= (double)(i + 2) * (double)FLT_EPSILON * *expected))
            return i;
    }
    return s.first + s.count;
}

static const char *what_it_holds(const problem *p, size_t i, double expected) {
    double found = element_at(p, DST, i), own = element_at(p, SRC, i);
    if (((const uint32_t *)p->arrays[DST])[i] == POISONED_WORD)
        return ": it was never written";
    if (found == expected + (is_exclusive(p) ? own : -own))
        return is_exclusive(p) ? ": that is the inclusive sum" : ": that is the exclusive sum";
    return i == 0 && found == expected - first_carry(p) ? ": the carry is left out" : "";
}

static bool verify(const problem *p, span s, text *why) {
    double expected = 0;
    size_t i = (fraction_bits(p) ? find_wrong_rounding : find_wrong_step)(p, s, &expected);
    if (i == s.first + s.count)
        return true;
    *why = text_of("dst[%zu] is %.10g, expected %.10g%s", i, element_at(p, DST, i), expected,
                   what_it_holds(p, i, expected));
    return false;
}

// clang-format off
#define TARGETS(type) \
    {type, 1 << 20, .gpu_ratio = 1.20}, \
    {type, 1 << 24, .gpu_ratio = 1.05, .c_ratio = 2, .threads_yardstick = 0.80}, \
    {type, .n = 1 << 27}, \
    {type, 1 << 28, .gpu_ratio = 1.16, .gpu_yardstick = 0.95, .c_ratio = 2, .threads_yardstick = 0.80}, \
    {type, 1 << 30, .gpu_ratio = 1.16, .gpu_yardstick = 0.95, .level_with = 1 << 27, .level_within = 0.03, \
     .most_scratch = 0.01}
// clang-format on

static const workload scan = {
    .name = "scan",
    .about = "Running sums: dst[i] is the sum of src up to i. It reads one array and writes another, as a "
             "copy does.",
    .inputs = "src holds whole numbers from ±{1, 2, 3}, hashed from the index and the seed. Every order of "
              "adding them is exact, so each element of dst must equal the expected one.",
    .order = 3,
    .cases = (const char *const[]){"inclusive", "exclusive", NULL},
    .types_left_out = 1 << F64,
    .lab_type = I32,
    .peer_type = F32,
    .targets = (const target[]){TARGETS(I32), TARGETS(F32), {0}},
    .yardstick = "copy",
    .study = &scan_study,
    .arrays = {[SRC] = {"src", .is_output = false}, [DST] = {"dst", .is_output = true}},
    .works_in_place = true,
    .more_arguments = {"exclusive", "next", "carry"},
    .takes_value = true,
    .hint = "next",
    .useful_bytes = footprint,
    .split = split_evenly,
    .fill = fill,
    .arguments = arguments,
    .combine = add_results,
    .judge = judge,
    .returns_on_cpu_alone = true,
    .explain = explain,
    .verify = verify,
    .output_error = output_error,
    .cooperate = scan_together,
    .board_bytes = scan_board_bytes,
};
WORKLOAD(scan)
