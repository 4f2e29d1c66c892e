/* cause_on_threads: false_sharing; - */
#include <omp.h>
#include <stddef.h>
double plain(size_t n, const double x[n]) {
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
#ifdef _OPENMP
double slow(size_t n, const double x[n]) {
    _Alignas(64) volatile double partial[256] = {0};
    double sum = 0;
#pragma omp parallel
    {
        const int own = omp_get_thread_num();
#pragma omp for
        for (size_t i = 0; i < n; i++)
            partial[own] += x[i];
    }
    for (int t = 0; t < 256; t++)
        sum += partial[t];
    return sum;
}
double mended(size_t n, const double x[n]) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
#endif
