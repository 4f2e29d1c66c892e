#pragma isalab about("y = A x, for a row-major matrix of m rows and n columns.")
#pragma isalab types(f32, f64)
#pragma isalab flops(2 * m * n)

/* A dot product for each row. The compiler may not reorder a sum of floats, so even at -O3 each add waits for
 * the one before. */
void matvec(size_t m, size_t n, const T a[m][n], const T x[n], T y[m]) {
    for (size_t i = 0; i < m; i++) {
        T sum = 0;
        for (size_t j = 0; j < n; j++)
            sum += a[i][j] * x[j];
        y[i] = sum;
    }
}
