/* The workload `scan`. Its contract is include/isalab/scan.h.
 *
 * No tolerance can pass a plain f32 loop at 2^28 and still catch one lost element. So the timed data is whole
 * numbers from ±{1, 2, 3}: every order of adding them is exact, and the answer is judged by equality. None is
 * 0, so an inclusive sum never equals the exclusive one beside it. */
#include "scan.h"

#include "base/hash.h"
#include <float.h>
#include <math.h>

enum { SPARSE_PLACES = 16 };

/* Floats are whole multiples of 2^-bits, so that their true sum is an integer's. */
static int fraction_bits(const problem *p) {
    if (p->type == I32 || p->data == DATA_EXACT)
        return 0;
    return p->data == DATA_ZEROS ? 2 : 24;
}

static bool rounds(const problem *p) {
    return p->type == F32 && !is_exact(p->data);
}

static bool is_exclusive(const problem *p) {
    return same(p->case_name, "exclusive");
}

/* Not 0, so that a CPU kernel cannot ignore it; nor so large that it hides the rounding of a few terms. */
static int32_t first_carry(const problem *p) {
    if (p->on_gpu)
        return 0;
    return p->data == DATA_SPARSE ? 1 : 1000;
}

static inline int32_t draw_units(dataset data, bool is_f32, uint32_t bits) {
    int32_t magnitude = (int32_t)(1 + ((bits >> 16) * 3 >> 16));
    if (data == DATA_EXACT)
        return bits & 1 ? -magnitude : magnitude;
    if (data == DATA_ZEROS)
        return bits & 1 ? 1 - magnitude : magnitude - 1;
    return (int32_t)(is_f32 ? bits >> 8 : bits);
}

VECTORISED static int64_t fill_densely(const problem *p, span s) {
    uint32_t seed = scramble(input_seed(p));
    bool is_f32 = p->type == F32;
    dataset data = p->data;
    float unit = ldexpf(1, -fraction_bits(p));
    void *src = p->arrays[SRC];
    int64_t sum = 0;
    for (size_t i = s.first; i < s.first + s.count; i++) {
        int32_t units = draw_units(data, is_f32, hash_index(seed, i));
        if (is_f32)
            ((float *)src)[i] = (float)units * unit;
        else
            ((int32_t *)src)[i] = units;
        sum += units;
    }
    return sum;
}

/* One place in each of so many stretches, and the last element. */
static int64_t fill_sparsely(const problem *p, span s) {
    float *src = p->arrays[SRC];
    size_t stretch = p->n / (SPARSE_PLACES - 1) + 1;
    int64_t sum = 0;
    memset(src + s.first, 0, s.count * sizeof *src);
    for (size_t k = 0; k < SPARSE_PLACES; k++) {
        size_t place = k ? (k - 1) * stretch + hash_index(p->seed, k) % stretch : p->n - 1;
        if (place - s.first < s.count && (k == 0 || place != p->n - 1))
            sum += fill_densely(p, (span){place, 1});
    }
    return sum;
}

static exact_sum fill(const problem *p, span s) {
    return p->data == DATA_SPARSE ? fill_sparsely(p, s) : fill_densely(p, s);
}

static size_t arguments(const problem *p, void *const arrays[], span s, uint64_t out[]) {
    out[0] = s.count;
    out[1] = element_address(p, arrays[SRC], s.first);
    out[2] = element_address(p, arrays[DST], s.first);
    out[3] = is_exclusive(p);
    if (p->on_gpu)
        return 4;
    out[4] = p->hinted ? element_address(p, arrays[SRC], 0) : 0;
    out[5] = element_bits(p->type, first_carry(p));
    return 6;
}

/* Positive terms, summed in any order, are within one rounding each of the truth. */
static double relative_bound(const problem *p, size_t elements) {
    size_t terms = p->data == DATA_SPARSE && elements > SPARSE_PLACES ? SPARSE_PLACES : elements;
    return (double)(terms + 1) * (double)FLT_EPSILON;
}

/* These two take a sum in units of 2^-fraction_bits. */
static double relative_error(const problem *p, double found, exact_sum sum) {
    double truth = ldexp((double)sum, -fraction_bits(p));
    return found == truth ? 0 : fabs((found - truth) / truth);
}

static judgement judge_sum(const problem *p, double found, exact_sum sum) {
    if (p->type == I32)
        return (judgement){found == (int32_t)(uint32_t)sum, .expected = (uint64_t)(int32_t)(uint32_t)sum};
    return (judgement){relative_error(p, found, sum) <= (rounds(p) ? relative_bound(p, p->n) : 0),
                       .expected = element_bits(F32, ldexp((double)sum, -fraction_bits(p)))};
}

static exact_sum with_carry(const problem *p, exact_sum sum) {
    return sum + ((exact_sum)first_carry(p) << fraction_bits(p));
}

static judgement judge(const problem *p, uint64_t result) {
    double found = element_value(p->type, &result);
    judgement j = judge_sum(p, found, with_carry(p, p->sum));
    if (!j.right)
        j.cause = text_of("%sit must return its carry plus all of src, in either case and when n is 0",
                          judge_sum(p, found, p->sum).right ? "the carry is left out: " : "");
    return j;
}

/* Of the last element. */
static double output_error(const problem *p, uint64_t result) {
    (void)result;
    double left_out = is_exclusive(p) ? element_at(p, SRC, p->n - 1) : 0;
    exact_sum sum = with_carry(p, p->sum - (exact_sum)ldexp(left_out, fraction_bits(p)));
    return relative_error(p, element_at(p, DST, p->n - 1), sum);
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
    uint64_t sum = element_bits(p->type, before + added);
    return element_value(p->type, &sum);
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

/* The bound is of the inclusive sum, since an exclusive one may be made from it by a subtraction. */
static size_t find_wrong_rounding(const problem *p, span s, double *expected) {
    const float *src = p->arrays[SRC], *dst = p->arrays[DST], units_in_one = ldexpf(1, fraction_bits(p));
    bool exclusive = is_exclusive(p);
    double unit = 1 / (double)units_in_one, carry = first_carry(p);
    int64_t sum = sum_of_units(src, s.first, units_in_one);
    for (size_t i = s.first; i < s.first + s.count; i++) {
        int64_t before = sum;
        sum += (int32_t)(src[i] * units_in_one);
        *expected = carry + unit * (double)(exclusive ? before : sum);
        if (!(fabs((double)dst[i] - *expected) <= relative_bound(p, i + 1) * (carry + unit * (double)sum)))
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
    size_t i = (rounds(p) ? find_wrong_rounding : find_wrong_step)(p, s, &expected);
    if (i == s.first + s.count)
        return true;
    *why = text_of("dst[%zu] is %.10g, expected %.10g%s", i, element_at(p, DST, i), expected,
                   what_it_holds(p, i, expected));
    return false;
}

static const workload scan = {
    .name = "scan",
    .about = "Running sums: dst[i] is the sum of src up to i. It reads one array and writes another, as a "
             "copy does.",
    .inputs = "src holds whole numbers from ±{1, 2, 3}, hashed from the index and the seed. Every order of "
              "adding them is exact, so each element of dst must equal the expected one.",
    .cases = (const char *const[]){"inclusive", "exclusive", NULL},
    .types = 1 << I32 | 1 << F32,
    .datasets = 1 << DATA_ZEROS | 1 << DATA_REAL | 1 << DATA_SPARSE | 1 << DATA_UNIFORM,
    .arrays = {[SRC] = {"src", .is_output = false}, [DST] = {"dst", .is_output = true}},
    .works_in_place = true,
    .parameters = {COUNT_PARAMETER,
                   {.name = "src"},
                   {.name = "dst"},
                   {"exclusive", SCALAR, .type = I32},
                   {"next", .kind = POINTER},
                   {"carry", .kind = SCALAR}},
    .hint = "next",
    .problems = &(const problem_hooks){0},
    .returns = A_NUMBER_ON_THE_CPU,
    .calls = &(const call_hooks){arguments, .not_streamed = "each chunk depends on those before it",
                                 .cooperates = true},
    .answers = &(const answer_hooks){fill, .judge = judge, .verify = verify, .error = output_error},
};
WORKLOAD(scan)
