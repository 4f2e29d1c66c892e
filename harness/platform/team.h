/* A team of OpenMP threads, one pinned to each of the first so many cores. Only a worker or a runner may
 * start one. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

/* The logical CPUs that may be used, and the first of each physical core. */
typedef struct {
    cpu_set_t allowed;
    short first_thread[CPU_SETSIZE];
} core_list;

/* Call this before the rest. */
void team_use_cores(const core_list *list);
const core_list *team_cores(void);

typedef void team_job(void *argument, size_t thread, size_t threads);

/* False if OpenMP will not give that many threads. */
bool team_start(int threads);
/* The same, unless that team is there already. */
void team_ensure(int threads);
/* Frees the calling thread to run on any core again. */
void team_stop(void);
size_t team_size(void);
/* Runs the job on this thread, while the others leave their cores free for another process. */
void team_sleep_during(void (*job)(void *), void *argument);

/* Runs the job on every thread, and waits. */
void team_run(team_job *job, void *argument);

typedef struct {
    double seconds, start; /* the second is by clock_now */
    bool preempted;        /* another program had the core of one of the threads for over a tenth of them */
} team_timing;

/* Times `calls` runs of the job, each ending when its slowest thread does. `warm_ups` more runs come first,
 * untimed. `before`, which may be NULL, runs before each of those, and before the clock starts. The threads
 * are already awake when the clock starts. */
team_timing team_time(team_job *before, team_job *job, void *argument, size_t warm_ups, size_t calls);
/* The same for a job that has threads of its own: only this thread runs it, as thread 0 of 1, and its OpenMP
 * regions get the team's threads. `use_threads` is told the team's size before the runs, and 1 after them. */
team_timing team_lend(team_job *before, team_job *job, void (*use_threads)(void *argument, int count),
                      void *argument, size_t warm_ups, size_t calls);
