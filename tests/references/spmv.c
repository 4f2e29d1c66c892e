/* Kernels for docs/examples/spmv.c. Each name says whether it must pass. */
#include <isalab/spmv.h>

#define PARAMETERS int n, const int *start, const int *column, const float *value, const float *x, float *y

static float row_total(int first, int end, const int *column, const float *value, const float *x) {
    float totals[2] = {0};
    for (int k = first; k < end; k++)
        totals[k % 2] += value[k] * x[column[k]];
    return totals[0] + totals[1];
}

static void right_in_two_lanes(PARAMETERS) {
    for (int i = 0; i < n; i++)
        y[i] = row_total(start[i], start[i + 1], column, value, x);
}

static void wrong_skips_empty_rows(PARAMETERS) {
    for (int i = 0; i < n; i++)
        if (start[i] < start[i + 1])
            y[i] = row_total(start[i], start[i + 1], column, value, x);
}

static void wrong_on_long_rows(PARAMETERS) {
    for (int i = 0; i < n; i++)
        y[i] = row_total(start[i], start[i] + (start[i + 1] - start[i]) % 256, column, value, x);
}

VARIANT(spmv, i32, right_in_two_lanes, "", right_in_two_lanes);
VARIANT(spmv, i32, wrong_skips_empty_rows, "", wrong_skips_empty_rows);
VARIANT(spmv, i32, wrong_on_long_rows, "", wrong_on_long_rows);
