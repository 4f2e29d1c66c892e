/* Kernels run in a child process, so that one which crashes or hangs costs only its own rows. The child says
 * what it is doing in memory shared with the parent, and leaves its results there too. */
#pragma once

#include "platform/crash.h"
#include <sys/types.h>

/* Other suspects are kernels, numbered from 0. */
enum { NO_SUSPECT = -1, THE_REFERENCE = -2 };

typedef struct {
    bool finished, timed_out;
    bool is_cut_short; /* by a limit on all that it does, and through no fault of one call */
    long suspect;      /* if not finished: as last given to worker_calling, or NO_SUSPECT */
    text why;
    crash crash;
} worker_end;

/* Runs the job in a child process, and waits. Several times a second it calls `tick`, if there is one, with
 * what the job last gave to worker_progress. */
worker_end worker_run(void (*job)(void *), void *argument, void (*tick)(double done));

/* From now on, each worker starts in an empty scratch folder, and can write nowhere else. */
void workers_confine(void);

/* From now on, any worker is cut short at this time of clock_now; or with 0, none is. */
void workers_stop_at(double time);
bool workers_are_overdue(void);
/* Why a worker of this process could not start, which says nothing of its kernel; or "". */
const char *workers_trouble(void);
/* Waits no longer than this for a child of any kind to end, and leaves it for waitpid. */
enum { ANY_CHILD = 0 };
bool child_ends_within(pid_t child, long milliseconds);

/* Runs the job in this process, where a debugger can follow it. Nothing stops a crash or a hang. */
void worker_run_here(void (*job)(void *), void *argument);

/* Zeroed memory that later workers share with their parent. */
void *shared_allocate(size_t bytes);
void shared_free(void *memory, size_t bytes);

/* The rest is for the job. A kernel is about to be called, and may take this many seconds; */
void worker_calling(long suspect, double limit);
/* it has returned; */
void worker_returned(void);
/* it has left this process unfit to go on, as a GPU fault does. */
_Noreturn void worker_abandon(const char *why);
void worker_progress(double done);
/* Discards what kernels print, which would otherwise land in the middle of tables and CSV. */
void worker_silence(void);
/* The same, but loaded code that prints megabytes is cut short. */
void worker_count_output(void);
