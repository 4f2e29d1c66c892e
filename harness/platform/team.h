/* A team of OpenMP threads, one pinned to each of the first so many cores. Only a worker may start one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef void team_job(void *argument, size_t thread, size_t threads);

/* False if OpenMP will not give that many threads. */
bool team_start(int threads);
/* Frees the calling thread to run on any core again. */
void team_stop(void);
size_t team_size(void);

/* Runs the job on every thread, and waits. */
void team_run(team_job *job, void *argument);

/* Seconds for `calls` runs of the job, each ending when its slowest thread does. `before`, which may be NULL,
 * runs first and untimed. The threads are already awake when the clock starts. */
double team_time(team_job *before, team_job *job, void *argument, size_t calls);
