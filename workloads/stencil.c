#pragma isalab about("y[i] is the sum of the seven elements from x[i] to x[i + 6].")
#pragma isalab types(f32, f64)
#pragma isalab flops(6 * n)

/* Each element of x is loaded seven times, but comes from memory only once: the cache serves the other six.
 */
void stencil(size_t n, const T x[restrict n + 6], T y[restrict n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = x[i] + x[i + 1] + x[i + 2] + x[i + 3] + x[i + 4] + x[i + 5] + x[i + 6];
}
