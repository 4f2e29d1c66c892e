#include "platform/worker.h"

#include "base/error.h"
#include "platform/confine.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 250 };
static const double HARNESS_LIMIT = 900; /* seconds for the harness's own steps, such as starting CUDA */
static const double EXIT_LIMIT = 10;     /* and for the destructors of what it has loaded */

static struct {
    atomic_size_t steps;
    atomic_long suspect;
    _Atomic double limit, done;
    bool finished, in_parent;
    text why;
    crash crash;
} * status;

static bool are_confined;

void workers_confine(void) {
    are_confined = true;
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
    if (status->in_parent)
        fprintf(stderr, "isalab: the kernel %s\n", why);
    _exit(EXIT_FAILED);
}

void worker_silence(void) {
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    if (are_confined)
        dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

void worker_progress(double done) {
    status->done = done;
}

_Noreturn static void be_the_child(pid_t parent, void (*job)(void *), void *argument) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) /* it died before that took effect */
        _exit(EXIT_FAILED);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* a core dump would hold gigabytes of test data */
    crash_watch(&status->crash);
    if (are_confined && !confine_to_scratch())
        worker_abandon(text_of("could not be confined (%s); --unconfined does without", strerror(errno)).s);
    job(argument);
    status->finished = true;
    worker_calling(NO_SUSPECT, EXIT_LIMIT);
    exit(EXIT_DONE);
}

/* Waits until the child's end of the pipe closes, or one step outlasts its limit. Counting ticks, and not
 * the time of day, keeps a suspended run (Ctrl-Z) from looking like a hang. */
static bool ends_in_time(int pipe_end, void (*tick)(double)) {
    size_t last_step = 0, ticks = 0;
    while (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, TICK_MS) <= 0) {
        size_t step = status->steps;
        ticks = step == last_step ? ticks + 1 : 0;
        last_step = step;
        if ((double)(ticks * TICK_MS) / 1000 >= status->limit)
            return false;
        if (tick)
            tick(status->done);
    }
    return true;
}

/* SIGALRM first, so that the child notes where it was. */
static void stop(pid_t child, int pipe_end) {
    kill(child, SIGALRM);
    poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, 4 * TICK_MS);
    kill(child, SIGKILL);
}

/* Of those that a kernel can bring about. */
static const char *signal_name(int number) {
    static const char *const names[NSIG] = {
        [SIGSEGV] = ", SIGSEGV", [SIGBUS] = ", SIGBUS",   [SIGILL] = ", SIGILL",
        [SIGFPE] = ", SIGFPE",   [SIGTRAP] = ", SIGTRAP", [SIGABRT] = ", SIGABRT"};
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

void worker_run_here(void (*job)(void *), void *argument) {
    status = shared_allocate(sizeof *status);
    status->in_parent = true;
    job(argument);
    shared_free(status, sizeof *status);
}

worker_end worker_run(void (*job)(void *), void *argument, void (*tick)(double done)) {
    worker_end end = {.suspect = NO_SUSPECT};
    int pipe_ends[2] = {-1, -1}, wait_status = 0;
    status = shared_allocate(sizeof *status);
    worker_returned();
    fflush(NULL);
    bool has_folder = !are_confined || scratch_open();
    pid_t parent = getpid(), child = has_folder && pipe2(pipe_ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        be_the_child(parent, job, argument);
    if (child < 0)
        end.why =
            text_of("could not %s (%s)", has_folder ? "start" : "make a folder in TMPDIR", strerror(errno));
    close(pipe_ends[1]);
    if (child > 0) {
        bool in_time = ends_in_time(pipe_ends[0], tick);
        if (!in_time)
            stop(child, pipe_ends[0]);
        waitpid(child, &wait_status, 0);
        end = (worker_end){status->finished, !in_time, status->suspect,
                           in_time ? cause_of_death(wait_status)
                                   : text_of("did not return in %.3g s", (double)status->limit),
                           status->crash};
    }
    close(pipe_ends[0]);
    if (are_confined && has_folder)
        scratch_close();
    shared_free(status, sizeof *status);
    return end;
}
