/* Kernels run in a child process, so that one which crashes or hangs costs only its own rows. The child says
 * what it is doing in memory shared with the parent, and leaves its results there too. */
#pragma once

#include "base/text.h"

enum { NO_SUSPECT = -1 };

typedef struct {
    bool finished;
    long suspect; /* if not finished: as last given to worker_calling, or NO_SUSPECT */
    size_t n;     /* and the size of that call */
    text why;
} worker_end;

/* Runs the job in a child process, and waits. Several times a second it calls `tick`, if there is one, with
 * what the job last gave to worker_progress. */
worker_end worker_run(void (*job)(void *), void *argument, void (*tick)(double done));

/* Zeroed memory that later workers share with their parent. */
void *shared_allocate(size_t bytes);
void shared_free(void *memory, size_t bytes);

/* The rest is for the job. A kernel is about to be called, and may take this many seconds; */
void worker_calling(long suspect, size_t n, double limit);
/* it has returned; */
void worker_returned(void);
/* it has left this process unfit to go on, as a GPU fault does. */
_Noreturn void worker_abandon(const char *why);
void worker_progress(double done);
