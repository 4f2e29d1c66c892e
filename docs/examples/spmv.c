#include <stdlib.h>

/* A sparse matrix in CSR form, with 8 entries a row on average, times a vector. Row i has the entries from
 * start[i] to start[i + 1], so the drawn starts are sorted before each call. */
#pragma isalab values(start, 0..8 * n)
#pragma isalab values(column, 0..n - 1)
#pragma isalab before(sort_starts)
void spmv(int n, const int start[n + 1], const int column[8 * n], const float value[8 * n], const float x[n],
          float y[n]) {
    for (int i = 0; i < n; i++) {
        float total = 0;
        for (int k = start[i]; k < start[i + 1]; k++)
            total += value[k] * x[column[k]];
        y[i] = total;
    }
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

void sort_starts(int n, int *start, int *column, float *value, float *x, float *y) {
    qsort(start, n + 1, sizeof *start, ascending);
    start[0] = 0;
    start[n] = 8 * n;
}
