#include "platform/team.h"

#include "isa/isa.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include <math.h>
#include <omp.h>
#include <stdatomic.h>

static int size = 1;

bool team_start(int threads) {
    int started = 0;
    cpu_unpin(); /* new threads inherit this one's cores */
    omp_set_dynamic(0);
#pragma omp parallel num_threads(threads) reduction(+ : started)
    {
        cpu_pin(omp_get_thread_num()); /* OpenMP keeps its threads for later regions of the same size */
        started++;
    }
    size = started;
    return started == threads;
}

void team_stop(void) {
    cpu_unpin();
}

size_t team_size(void) {
    return (size_t)size;
}

void team_run(team_job *job, void *argument) {
#pragma omp parallel num_threads(size)
    job(argument, (size_t)omp_get_thread_num(), team_size());
}

/* OpenMP's own barrier may put a thread to sleep, and waking it takes longer than a small kernel.
 * `passed` is how many times this thread has been here before. */
static void meet(atomic_size_t *arrivals, size_t *passed) {
    if (size == 1)
        return;
    size_t all = ++*passed * team_size();
    atomic_fetch_add(arrivals, 1);
    while (atomic_load(arrivals) < all)
        isa_relax();
}

double team_time(team_job *before, team_job *job, void *argument, size_t calls) {
    _Alignas(CACHE_LINE) atomic_size_t arrivals = 0;
    _Alignas(CACHE_LINE) double seconds = 0;
#pragma omp parallel num_threads(size)
    {
        size_t thread = (size_t)omp_get_thread_num(), passed = 0;
        if (before)
            before(argument, thread, team_size());
        meet(&arrivals, &passed);
        double start = clock_now();
        meet(&arrivals, &passed); /* no thread begins before the clock has been read */
        for (size_t call = 0; call < calls; call++) {
            job(argument, thread, team_size());
            meet(&arrivals, &passed);
        }
        if (thread == 0)
            seconds = clock_now() - start;
    }
    return fmax(seconds, clock_step());
}
