#include "workloads/sums.h"

#include <float.h>
#include <math.h>

static double wrap_to_i32(exact_sum sum) {
    return (int32_t)(uint32_t)sum;
}

double add_results(const problem *p, const double partial_results[], size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += partial_results[i];
    return p->type == I32 ? wrap_to_i32((int64_t)sum) : p->type == F32 ? (double)(float)sum : sum;
}

judgement judge_sum(const problem *p, double result, exact_sum exact, int bits, size_t terms) {
    if (bits == 0) {
        double expected = p->type == I32 ? wrap_to_i32(exact) : (double)exact;
        return (judgement){result == expected, expected, 0};
    }
    /* Positive terms, summed in any order, are within one rounding each of the truth. NaN is not. */
    long double truth = ldexpl((long double)exact, -bits);
    long double difference = fabsl((long double)result - truth);
    double off = difference == 0 ? 0 : (double)(difference / truth);
    double bound = (double)terms * (p->type == F32 ? (double)FLT_EPSILON : DBL_EPSILON);
    return (judgement){off <= bound, (double)truth, off};
}
