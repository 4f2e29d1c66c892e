/* Kernels for docs/examples/dgemm.c. Each name says whether it must pass. */
#include <isalab/dgemm.h>

#define PARAMETERS int n, const double *A, const double *B, double *C

static void add_depths(PARAMETERS, int first, int end) {
    for (int j = 0; j < n; j++)
        for (int k = first; k < end; k++)
            for (int i = 0; i < n; i++)
                C[i + j * n] += A[i + k * n] * B[k + j * n];
}

static void right_in_two_blocks(PARAMETERS) {
    add_depths(n, A, B, C, n / 2, n);
    add_depths(n, A, B, C, 0, n / 2);
}

static void wrong_past_one_block(PARAMETERS) {
    add_depths(n, A, B, C, 0, n < 512 ? n : 512);
}

static void wrong_row_major(PARAMETERS) {
    add_depths(n, B, A, C, 0, n); // NOLINT(readability-suspicious-call-argument)
}

VARIANT(dgemm, f64, right_in_two_blocks, "", right_in_two_blocks);
VARIANT(dgemm, f64, wrong_past_one_block, "", wrong_past_one_block);
VARIANT(dgemm, f64, wrong_row_major, "", wrong_row_major);
