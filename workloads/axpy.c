#pragma isalab about("z[i] = a * x[i] + y[i]. It reads two arrays and writes a third.")
#pragma isalab types(f32, f64)
#pragma isalab flops(2 * n)

/* No iteration needs another's result, so at -O3 the compiler vectorises the loop. */
void axpy(size_t n, T a, const T x[restrict n], const T y[restrict n], T z[restrict n]) {
    for (size_t i = 0; i < n; i++)
        z[i] = a * x[i] + y[i];
}
