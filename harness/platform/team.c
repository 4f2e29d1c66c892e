/* Starts and pins the threads of a team, and times a job on them. */
#include "platform/team.h"

#include "isa/host.h"
#include "platform/clock.h"
#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

static int size = 1;
static bool is_pinned;
static core_list cores;

void team_use_cores(const core_list *list) {
    cores = *list;
}

const core_list *team_cores(void) {
    return &cores;
}

static void pin(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)cores.first_thread[core], &one);
    sched_setaffinity(0, sizeof one, &one);
}

static void unpin(void) {
    sched_setaffinity(0, sizeof cores.allowed, &cores.allowed);
}

bool team_start(int threads) {
    int started = 0;
    unpin(); /* new threads inherit this one's cores */
    omp_set_dynamic(0);
#pragma omp parallel num_threads(threads) reduction(+ : started)
    {
        pin(omp_get_thread_num()); /* OpenMP keeps its threads for later regions of the same size */
        started++;
    }
    size = started;
    is_pinned = true;
    return started == threads;
}

void team_ensure(int threads) {
    if (!is_pinned || size != threads)
        team_start(threads);
}

void team_stop(void) {
    is_pinned = false;
    unpin();
}

size_t team_size(void) {
    return (size_t)size;
}

/* OpenMP's threads spin for milliseconds after a region. At a barrier of the C library, they sleep. */
void team_sleep_during(void (*job)(void *), void *argument) {
    pthread_barrier_t end;
    pthread_barrier_init(&end, NULL, (unsigned)size);
#pragma omp parallel num_threads(size)
    {
        if (omp_get_thread_num() == 0)
            job(argument);
        pthread_barrier_wait(&end);
    }
    pthread_barrier_destroy(&end);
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

typedef struct {
    double running;               /* seconds on its core */
    long gave_way, was_preempted; /* how often */
} thread_usage;

static thread_usage usage_so_far(void) {
    struct rusage counts = {0};
    getrusage(RUSAGE_THREAD, &counts);
    return (thread_usage){clock_of_thread(), counts.ru_nvcsw, counts.ru_nivcsw};
}

/* A kernel that sleeps is off its core too, by its own choice. Then nothing can be told. */
static bool was_kept_waiting(thread_usage before, double seconds) {
    thread_usage after = usage_so_far();
    return after.was_preempted > before.was_preempted && after.gave_way == before.gave_way &&
           after.running - before.running < 0.9 * seconds;
}

team_timing team_time(team_job *before, team_job *job, void *argument, size_t warm_ups, size_t calls) {
    _Alignas(CACHE_LINE) atomic_size_t arrivals = 0;
    _Alignas(CACHE_LINE) double seconds = 0, began = 0;
    bool preempted = false;
#pragma omp parallel num_threads(size) reduction(|| : preempted)
    {
        size_t thread = (size_t)omp_get_thread_num(), passed = 0;
        for (size_t call = 0; call <= warm_ups; call++) {
            if (before)
                before(argument, thread, team_size());
            meet(&arrivals, &passed);
            if (call < warm_ups)
                job(argument, thread, team_size());
            meet(&arrivals, &passed);
        }
        thread_usage usage = usage_so_far();
        meet(&arrivals, &passed);
        double start = clock_now();
        meet(&arrivals, &passed); /* no thread begins before the clock has been read */
        for (size_t call = 0; call < calls; call++) {
            job(argument, thread, team_size());
            meet(&arrivals, &passed);
        }
        double own_seconds = clock_now() - start;
        preempted = was_kept_waiting(usage, own_seconds);
        if (thread == 0) {
            seconds = own_seconds;
            began = start;
        }
    }
    return (team_timing){fmax(seconds, clock_step()), began, preempted};
}

/* New threads must not inherit one core, so this one is not pinned meanwhile. It starts on its own core all
 * the same: had it slept, it could have woken on another's. */
static void hand_over(void (*use_threads)(void *argument, int count), void *argument) {
    unpin();
    use_threads(argument, size);
    pin(0);
    unpin();
}

/* The job may make OpenMP start new threads, which the team must pin afterwards. */
team_timing team_lend(team_job *before, team_job *job, void (*use_threads)(void *argument, int count),
                      void *argument, size_t warm_ups, size_t calls) {
    team_run(before, argument);
    omp_set_num_threads(size);
    if (size > 1)
        hand_over(use_threads, argument);
    for (size_t call = 0; call < warm_ups; call++) {
        job(argument, 0, 1);
        before(argument, 0, 1); /* on this thread alone, since the team has lent its cores */
    }
    thread_usage usage = usage_so_far();
    double start = clock_now();
    for (size_t call = 0; call < calls; call++)
        job(argument, 0, 1);
    double seconds = clock_now() - start;
    bool preempted =
        size == 1 && was_kept_waiting(usage, seconds); /* else perhaps by the job's own threads */
    if (size > 1)
        use_threads(argument, 1);
    team_start(size);
    return (team_timing){fmax(seconds, clock_step()), start, preempted};
}
