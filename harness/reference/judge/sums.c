/* For a result that is a sum over one dimension: its true value, and which terms a wrong result has lost. */
#include "reference/judge/judge.h"

#include "base/alloc.h"
#include "reference/judge/oracle.h"
#include "reference/size.h"
#include <math.h>

enum { LONGEST_EXPLAINED = 130, MOST_LANES = 32 };

static uint64_t result_of(const problem *p) {
    uint64_t result = 0;
    call_stage(p, ISALAB_O2, ISALAB_ITSELF, &result);
    return result;
}

/* The reference's result on short pieces, added in extended precision. A piece's own error grows with its
 * length, and averages out over the pieces. What remains is a few hundredths of a unit in the last place,
 * from a million elements. */
expectation *truth_of(const problem *p) {
    expectation *x = allocate(1, sizeof *x);
    size_t extent = whole_span(p).count, length = 1 + (size_t)cbrt((double)extent) / 2;
    long double lost = 0;
    problem piece = part_of(p, (span){0, length}), next = part_of(p, (span){length < extent ? length : 0, 0});
    for (size_t first = 0; first < extent; first += length) {
        if (extent - first < length)
            piece = part_of(p, (span){first, extent - first});
        uint64_t bits = result_of(&piece);
        long double term = (long double)element_value(result_type(p), &bits) - lost, sum = x->truth + term;
        lost = (sum - x->truth) - term; /* Kahan's compensation */
        x->truth = sum;
        for (size_t i = 0; p->workload->arrays[i].name; i++)
            piece.arrays[i] = (char *)piece.arrays[i] + ((char *)next.arrays[i] - (char *)p->arrays[i]);
    }
    return x;
}

double sum_error(const problem *p, uint64_t result) {
    long double found = (long double)element_value(result_type(p), &result), truth = p->expected->truth;
    return found == truth ? 0 : (double)fabsl((found - truth) / truth);
}

/* Whether the result is the sum of the terms from `first` to `end`, in steps of `step`. */
static bool is_sum_of(result_test *matches, const problem *p, uint64_t result, const uint64_t terms[],
                      size_t first, size_t end, size_t step) {
    uint64_t chosen[LONGEST_EXPLAINED];
    size_t count = 0;
    for (size_t i = first; i < end; i += step)
        chosen[count++] = terms[i];
    return matches(p, result, element_sum(result_type(p), chosen, count));
}

/* Small whole numbers would match some part of the sum by chance, and so would a long sum of floats. */
text explain_sum(const problem *p, uint64_t result, result_test *matches) {
    size_t n = whole_span(p).count;
    uint64_t terms[LONGEST_EXPLAINED] = {0};
    if (p->data != DATA_REAL || n > LONGEST_EXPLAINED || !(p->workload->datasets >> DATA_UNIFORM & 1))
        return (text){""};
    for (size_t i = 0; i < n; i++) {
        problem one = part_of(&p->expected->problem, (span){i, 1});
        if ((terms[i] = result_of(&one)) == 0)
            return (text){""}; /* it could be left out or not */
    }
    for (size_t lanes = 2; lanes <= MOST_LANES && lanes < n; lanes *= 2)
        if (is_sum_of(matches, p, result, terms, 0, n, lanes))
            return text_of("only one element in every %zu is counted; add the lanes together at the end",
                           lanes);
    for (size_t lost = 1; lost <= n; lost++) {
        bool at_end = is_sum_of(matches, p, result, terms, 0, n - lost, 1);
        if (!at_end && !is_sum_of(matches, p, result, terms, lost, n, 1))
            continue;
        if (lost == n)
            return text_of("no element is counted");
        return lost == 1 ? text_of("the %s element is left out", at_end ? "last" : "first")
                         : text_of("the %s %zu elements are left out", at_end ? "last" : "first", lost);
    }
    return (text){""};
}
