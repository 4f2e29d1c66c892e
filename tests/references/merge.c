/* Kernels for docs/examples/merge.c. Each name says whether it must pass. */
#include <isalab/merge.h>

#define PARAMETERS int m, int n, const int *a, const int *b, int *merged
#define MERGE(takes_b)                                                                                       \
    for (int k = m + n - 1, i = m - 1, j = n - 1; k >= 0; k--)                                               \
    merged[k] = i < 0 || (j >= 0 && (takes_b)) ? b[j--] : a[i--]

static void right_backwards(PARAMETERS) {
    MERGE(b[j] > a[i]);
}

static void wrong_by_difference(PARAMETERS) {
    MERGE((int)((unsigned)b[j] - (unsigned)a[i]) > 0);
}

static void wrong_unsigned(PARAMETERS) {
    MERGE((unsigned)b[j] > (unsigned)a[i]);
}

VARIANT(merge, i32, right_backwards, "", right_backwards);
VARIANT(merge, i32, wrong_by_difference, "", wrong_by_difference);
VARIANT(merge, i32, wrong_unsigned, "", wrong_unsigned);
