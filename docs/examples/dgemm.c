/* C += A B, column-major as in BLAS. The pragma product is for row-major C = A B only, so this reference is
 * called to judge each kernel: up to side 513 in `check`, and at the side that `run` times. */
#pragma isalab flops(2 * n * n * n)
void dgemm(int n, const double A[n * n], const double B[n * n], double C[n * n]) {
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            for (int i = 0; i < n; i++)
                C[i + j * n] += A[i + k * n] * B[k + j * n];
}
