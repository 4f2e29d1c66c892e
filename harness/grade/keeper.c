/* The grader leads a process group of its own, which its workers and their compilers join. So one signal ends
 * them all, when a limit is passed or when `isalab grade` itself ends. */
#include "grade/keeper.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/student.h"
#include "platform/clock.h"
#include "platform/worker.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 100 };
/* The grader stops its own workers at the deadline, and then has some time to write the card. */
static const double SECONDS_TO_COPY = 300, SECONDS_OF_GRACE = 20;

/* The compilers' messages would be of many students at once. Each row has its first. */
static void go_quiet(void) {
    const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
    close(nowhere);
}

static grader_end copy_and_grade(seat *own, const grading *g, const char *scratch) {
    static submission s;
    error why = {0};
    if (chdir(scratch) != 0 || mkdir("files", 0700) != 0 || chdir("files") != 0)
        error_set(&why, EXIT_FAILED, "no folder can be made in TMPDIR: %s", strerror(errno));
    if (why.status != EXIT_DONE || !submission_copy(&s, &g->download, own->student, &why)) {
        own->problem = why;
        return HAD_TROUBLE;
    }
    const uint32_t digest = s.digest + g->course_digest;
    if (own->may_skip && own->stamp.digest == digest)
        return WAS_UNCHANGED;
    if (own->is_timed && own->stamp.digest != digest) {
        error_set(&own->problem, EXIT_FAILED,
                  "the files of %s changed after they were checked; go on with --resume", own->student->name);
        return STOPS_ALL;
    }
    own->stamp.digest = digest;
    own->has_files = true;
    setenv("TMPDIR", scratch, 1);
    const grader_setting setting = {own->is_timed, digest, own->gpu_lock, &own->deadline};
    return grade_student(g, own->student, &s, &setting, &own->problem) ? WAS_GRADED : STOPS_ALL;
}

static volatile sig_atomic_t must_stop;

static void note_signal(int number) {
    must_stop = number;
}

static void watch(seat *own, pid_t grader) {
    grader_end limit = WAS_KILLED;
    while (!must_stop && limit == WAS_KILLED && !child_ends_within(grader, TICK_MS))
        limit = clock_now() > own->deadline + SECONDS_OF_GRACE ? RAN_OUT_OF_TIME : WAS_KILLED;
    kill(-grader, SIGKILL);
    while (wait(NULL) > 0 || errno == EINTR) /* for its orphans too, so that none writes after this */
        continue;
    own->ending = own->ending == WAS_KILLED ? limit : own->ending;
}

_Noreturn static void be_the_keeper(seat *own, seat seats[], size_t count, const grading *g, pid_t parent) {
    static const int signals[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    setpgid(0, 0); /* so that it outlives a SIGKILL of the command's own group, for long enough to tidy up */
    go_quiet();
    char *scratch = getppid() == parent ? make_temporary_folder() : NULL;
    const pid_t grader = scratch ? fork() : -1;
    if (grader == 0) {
        for (size_t i = 0; i < COUNT_OF(signals); i++)
            signal(signals[i], SIG_DFL);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setpgid(0, 0);
        madvise(seats, count * sizeof *seats, MADV_DONTFORK);
        own->ending = copy_and_grade(own, g, scratch);
        _exit(EXIT_DONE);
    }
    if (grader > 0) {
        setpgid(grader, grader);
        watch(own, grader);
    } else {
        own->ending = HAD_TROUBLE;
        error_set(&own->problem, EXIT_FAILED, "%s: %s",
                  scratch ? "no process can be started" : "no folder can be made in TMPDIR", strerror(errno));
    }
    if (scratch)
        remove_tree(scratch);
    _exit(EXIT_DONE);
}

bool keeper_start(seat *own, seat seats[], size_t count, const grading *g, error *e) {
    const pid_t parent = getpid();
    own->deadline = clock_now() + SECONDS_TO_COPY;
    fflush(NULL);
    const pid_t keeper = fork();
    if (keeper == 0)
        be_the_keeper(own, seats, count, g, parent);
    own->keeper = keeper > 0 ? keeper : 0;
    return keeper > 0 || FAILED(e, "cannot start a process: %s", strerror(errno));
}
