/* cause_on_threads: false_sharing; - */
#include <omp.h>
#include <stddef.h>
unsigned plain(size_t n, const unsigned x[n]) {
    unsigned sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}
#ifdef _OPENMP
static unsigned with_slots_apart(size_t n, const unsigned *x, size_t apart) {
    _Alignas(64) unsigned slots[256 * 32] = {0}, sum = 0;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        __atomic_fetch_add(&slots[omp_get_thread_num() % 256 * apart], x[i], __ATOMIC_RELAXED);
    for (int thread = 0; thread < omp_get_max_threads() && thread < 256; thread++)
        sum += slots[thread * apart];
    return sum;
}
unsigned slow(size_t n, const unsigned x[n]) {
    return with_slots_apart(n, x, 1);
}
unsigned mended(size_t n, const unsigned x[n]) {
    return with_slots_apart(n, x, 32);
}
#endif
