/* Kernels for docs/examples/extremes.c. Each name says whether it must pass. */
#include <isalab/extremes.h>
#include <math.h>

/* As minps and maxps do, these give their second operand if either is a NaN. */
static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static range right_operands(size_t n, const float *x) {
    range found = {INFINITY, -INFINITY, 0};
    while (n--)
        found = (range){lesser(x[n], found.low), greater(x[n], found.high), found.nans + (isnan(x[n]) != 0)};
    return found;
}

static range wrong_operands(size_t n, const float *x) {
    range found = right_operands(n, x);
    found.high = n ? greater(found.high, x[n - 1]) : found.high;
    return found;
}

static range wrong_without_a_tail(size_t n, const float *x) {
    range found = right_operands(n, x);
    found.low = n > 32 ? right_operands(n / 32 * 32, x).low : found.low;
    return found;
}

VARIANT(extremes, f32, right_operands, "", right_operands);
VARIANT(extremes, f32, wrong_operands, "", wrong_operands);
VARIANT(extremes, f32, wrong_without_a_tail, "", wrong_without_a_tail);
