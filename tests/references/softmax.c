/* Kernels for docs/examples/softmax.c. Each name says whether it must pass. */
#include <isalab/softmax.h>
#include <math.h>

#define PARAMETERS size_t n, const float *x, float *y

static void from_top(PARAMETERS, float top) {
    double total = 0;
    for (size_t i = 0; i < n; i++)
        total += (double)(y[i] = exp2f((x[i] - top) * (float)M_LOG2E));
    for (size_t i = 0; i < n; i++)
        y[i] *= (float)(1 / total);
}

static float largest(size_t n, const float *x, float top) {
    for (size_t i = 0; i < n; i++)
        top = x[i] > top ? x[i] : top;
    return top;
}

static void right_in_base_two(PARAMETERS) {
    from_top(n, x, y, largest(n, x, -INFINITY));
}

static void wrong_without_the_maximum(PARAMETERS) {
    from_top(n, x, y, 0);
}

static void wrong_maximum_from_zero(PARAMETERS) {
    from_top(n, x, y, largest(n, x, 0));
}

VARIANT(softmax, f32, right_in_base_two, "", right_in_base_two);
VARIANT(softmax, f32, wrong_without_the_maximum, "", wrong_without_the_maximum);
VARIANT(softmax, f32, wrong_maximum_from_zero, "", wrong_maximum_from_zero);
