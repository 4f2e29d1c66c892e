#include <stdlib.h>

/* The inputs must be sorted, which a prototype cannot say. Without `values`, it would be timed on six values.
 */
#pragma isalab values(a, INT32_MIN..INT32_MAX)
#pragma isalab values(b, INT32_MIN..INT32_MAX)
#pragma isalab before(sort_both)
void merge(int m, int n, const int a[m], const int b[n], int merged[m + n]) {
    int i = 0, j = 0;
    for (int k = 0; k < m + n; k++)
        if (i == m || (j < n && b[j] < a[i]))
            merged[k] = b[j++];
        else
            merged[k] = a[i++];
}

static int ascending(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

void sort_both(int m, int n, int *a, int *b, int *merged) {
    qsort(a, m, sizeof *a, ascending);
    qsort(b, n, sizeof *b, ascending);
}
