/* cause_on_threads: false_sharing; - */
#include <stddef.h>
void plain(size_t n, const unsigned x[n], unsigned y[n]) {
    for (size_t i = 0; i < n; i++)
        y[i] = 3 * x[i];
}
void slow(size_t n, const unsigned x[n], unsigned y[n]) {
#pragma omp parallel for schedule(static, 1)
    for (size_t i = 0; i < n; i++)
        y[i] = 3 * x[i];
}
void mended(size_t n, const unsigned x[n], unsigned y[n]) {
#pragma omp parallel for schedule(static)
    for (size_t i = 0; i < n; i++)
        y[i] = 3 * x[i];
}
