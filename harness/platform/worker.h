/* The judge calls kernels from a worker: a child process, so that a kernel which crashes or hangs costs only
 * its own rows. A built-in kernel runs in the worker itself. A loaded one runs in a runner that the worker
 * starts, and the worker ends with it. The worker says what it is doing in memory shared with its parent, and
 * leaves its results there too. */
#pragma once

#include "platform/crash.h"
#include <sys/types.h>

/* Other suspects are kernels, numbered from 0. */
enum { NO_SUSPECT = -1, THE_REFERENCE = -2 };

typedef struct {
    bool finished, timed_out;
    bool is_cut_short;  /* by a limit on all that it does, and through no fault of one call */
    bool is_in_trouble; /* see worker_give_up */
    long suspect;       /* if not finished: as last given to worker_calling, or NO_SUSPECT */
    text why;
    crash crash;
} worker_end;

/* Runs the job in a child process, and waits. Several times a second it calls `tick`, if there is one, with
 * what the job last gave to worker_progress. If the sandbox is on, it has an empty scratch folder. */
worker_end worker_run(void (*job)(void *), void *argument, void (*tick)(double done));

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
/* A runner is at work for it, and is the one to stop if that takes too long; with 0, none is. */
void worker_waits_for(pid_t runner);
/* That runner has ended, with this status of waitpid. The crash has no signal if it reported none. */
_Noreturn void worker_end_with(int wait_status, const crash *c);
/* The machine lets it down, and no kernel is to blame: see workers_trouble. */
_Noreturn void worker_give_up(const char *why);
/* Whether this is the job of worker_run_here. */
bool worker_is_here(void);
void worker_progress(double done);
/* Discards what kernels print, which would otherwise land in the middle of tables and CSV. */
void worker_silence(void);
/* The same, but loaded code that prints megabytes is cut short. */
void worker_count_output(void);
