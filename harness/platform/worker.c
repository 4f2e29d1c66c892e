/* Starts a worker, watches it, and says how it ended. */
#include "platform/worker.h"

#include "base/error.h"
#include "base/program.h"
#include "platform/clock.h"
#include "platform/sandbox.h"
#include "platform/scratch.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 50, TICKS_A_REPORT = 5, STOPPING_MS = 1000, MOST_PRINTED_MIB = 8 };
static const double HARNESS_LIMIT = 900; /* seconds for the harness's own steps, such as starting CUDA */
static const double EXIT_LIMIT = 10;     /* and for the destructors of what it has loaded */

static struct {
    atomic_size_t steps;
    atomic_long suspect;
    _Atomic double limit, done;
    _Atomic pid_t runner;
    bool is_in_trouble, finished, in_parent;
    text why;
    crash crash;
} * status;

static double deadline; /* 0 for none */
static text trouble;
static int printed = -1; /* a file in memory, for a worker that counts what it prints */

void workers_stop_at(double time) {
    deadline = time;
}

bool workers_are_overdue(void) {
    return deadline > 0 && clock_now() > deadline;
}

const char *workers_trouble(void) {
    return trouble.s;
}

void *shared_allocate(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        perror("isalab: cannot map memory for a worker");
        exit(EXIT_FAILED);
    }
    return memory;
}

void shared_free(void *memory, size_t bytes) {
    munmap(memory, bytes);
}

void worker_calling(long suspect, double limit) {
    status->steps++;
    status->suspect = suspect;
    status->limit = limit;
}

void worker_returned(void) {
    worker_calling(NO_SUSPECT, HARNESS_LIMIT);
}

void worker_abandon(const char *why) {
    status->why = text_of("%s", why);
    if (status->in_parent) {
        fprintf(stderr, "isalab: the kernel %s\n", why);
        scratch_close();
    }
    _exit(EXIT_FAILED);
}

void worker_give_up(const char *why) {
    status->is_in_trouble = true;
    worker_returned();
    worker_abandon(why);
}

void worker_waits_for(pid_t runner) {
    status->runner = runner;
}

bool worker_is_here(void) {
    return status->in_parent;
}

void worker_silence(void) {
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    if (sandbox.is_on)
        dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

void worker_count_output(void) {
    worker_silence();
    if (!sandbox.is_on)
        return;
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
}

/* What the worker's kernel has made too much of, in words that follow "it"; or "". */
static text excess(void) {
    struct stat facts;
    if (fstat(printed, &facts) == 0 && facts.st_size > MOST_PRINTED_MIB << 20)
        return text_of("prints too much: over %d MiB. A kernel is called thousands of times, and on long "
                       "arrays, so take the printing out of it",
                       MOST_PRINTED_MIB);
    return scratch_is_too_full() ? text_of("wrote more than %d MiB of files", MOST_SCRATCH_MIB) : (text){""};
}

void worker_progress(double done) {
    status->done = done;
}

static void note_crash(const crash *c) {
    status->crash = *c;
}

_Noreturn static void be_the_child(pid_t parent, void (*job)(void *), void *argument) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) /* it died before that took effect */
        _exit(EXIT_FAILED);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* a core dump would hold gigabytes of test data */
    crash_watch(note_crash);
    job(argument);
    status->finished = true;
    worker_calling(NO_SUSPECT, EXIT_LIMIT);
    exit(EXIT_DONE);
}

/* With SIGCHLD blocked, a child that ends after the test still ends the wait. */
bool child_ends_within(pid_t child, long milliseconds) {
    const struct timespec pause = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    const idtype_t kind = child == ANY_CHILD ? P_ALL : P_PID;
    siginfo_t ended = {0};
    sigset_t of_children, before;
    sigemptyset(&of_children);
    sigaddset(&of_children, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &of_children, &before);
    while (waitid(kind, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid &&
           sigtimedwait(&of_children, NULL, &pause) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return waitid(kind, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

/* Waits until the child ends, or one step outlasts its limit. Counting ticks, and not the time of day, keeps
 * a suspended run (Ctrl-Z) from looking like a hang. */
static bool ends_in_time(pid_t child, void (*tick)(double)) {
    size_t last_step = 0, ticks = 0;
    for (size_t turn = 1; !child_ends_within(child, TICK_MS); turn++) {
        size_t step = status->steps;
        ticks = step == last_step ? ticks + 1 : 0;
        last_step = step;
        if ((double)(ticks * TICK_MS) / 1000 >= status->limit || workers_are_overdue() || excess().s[0])
            return false;
        if (tick && turn % TICKS_A_REPORT == 0)
            tick(status->done);
    }
    return true;
}

/* SIGALRM first, so that the child or its runner notes where it was. */
static void stop(pid_t child) {
    const pid_t runner = status->runner;
    kill(runner ? runner : child, SIGALRM);
    child_ends_within(child, STOPPING_MS);
    kill(child, SIGKILL);
}

/* Of those that a kernel can bring about. */
static const char *signal_name(int number) {
    static const char *const names[NSIG] = {
        [SIGSEGV] = ", SIGSEGV", [SIGBUS] = ", SIGBUS",   [SIGILL] = ", SIGILL", [SIGFPE] = ", SIGFPE",
        [SIGTRAP] = ", SIGTRAP", [SIGABRT] = ", SIGABRT", [SIGSYS] = ", SIGSYS"};
    return number < NSIG && names[number] ? names[number] : "";
}

static text cause_of_death(int wait_status) {
    int number = status->crash.signal       ? status->crash.signal
                 : WIFSIGNALED(wait_status) ? WTERMSIG(wait_status)
                                            : 0;
    if (status->why.s[0])
        return status->why;
    if (!number)
        return text_of("ended the process with status %d", WEXITSTATUS(wait_status));
    if (number == SIGKILL)
        return text_of("was killed (SIGKILL), perhaps for lack of memory");
    return text_of("crashed (%s%s)", strsignal(number), signal_name(number));
}

void worker_end_with(int wait_status, const crash *c) {
    status->crash = *c;
    worker_abandon(cause_of_death(wait_status).s);
}

void worker_run_here(void (*job)(void *), void *argument) {
    status = shared_allocate(sizeof *status);
    status->in_parent = true;
    if (sandbox.is_on)
        scratch_open();
    job(argument);
    scratch_close();
    shared_free(status, sizeof *status);
}

static worker_end cut_short(text why) {
    return (worker_end){.is_cut_short = true, .suspect = NO_SUSPECT, .why = why};
}

static const char OVERDUE[] = "ran out of the time that grading allows";

static worker_end await(pid_t child, void (*tick)(double done)) {
    int wait_status = 0;
    const bool in_time = ends_in_time(child, tick), is_overdue = !in_time && workers_are_overdue();
    if (!in_time)
        stop(child);
    waitpid(child, &wait_status, 0);
    const text too_much = excess();
    if (too_much.s[0])
        return (worker_end){.is_cut_short = true, .suspect = status->suspect, .why = too_much};
    if (is_overdue)
        return cut_short(text_of("%s", OVERDUE));
    return (worker_end){status->finished, !in_time, .suspect = status->suspect,
                        .why = in_time ? cause_of_death(wait_status)
                                       : text_of("did not return in %.3g s", (double)status->limit),
                        .crash = status->crash};
}

worker_end worker_run(void (*job)(void *), void *argument, void (*tick)(double done)) {
    if (workers_are_overdue())
        return cut_short(text_of("%s", OVERDUE));
    worker_end end = {.suspect = NO_SUSPECT};
    status = shared_allocate(sizeof *status);
    printed = memory_file();
    worker_returned();
    fflush(NULL);
    bool has_folder = !sandbox.is_on || scratch_open();
    pid_t parent = getpid(), child = has_folder ? fork() : -1;
    if (child == 0)
        be_the_child(parent, job, argument);
    if (child < 0)
        end.why =
            text_of("could not %s (%s)", has_folder ? "start" : "make a folder in TMPDIR", strerror(errno));
    else
        end = await(child, tick);
    if ((end.is_in_trouble = child < 0 || status->is_in_trouble))
        trouble = text_of("a worker %s", end.why.s);
    close(printed);
    scratch_close();
    shared_free(status, sizeof *status);
    return end;
}
