#include "grade/class.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/roster.h"
#include "grade/student.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/worker.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* How far a student is, and the digest of the files that it was. */
#define STAMP_FILE "stamp"

/* Between lines of progress, each of which comes with a new grades.csv. A large class's takes longer to
 * write. */
static const double SECONDS_A_LINE = 2, SECONDS_A_LINE_A_STUDENT = 0.005;

/* A student who is being graded. It lives in shared memory. */
typedef struct {
    pid_t process; /* 0 if there is none */
    const char *student;
    bool has_ended;
    error problem; /* of the grader's, which ends it all */
} seat;

typedef struct {
    const grading *grading;
    const word_list *students;
    bool is_timed;
    word_list waiting;
    seat *seats;
    size_t seat_count, done;
    double started, last_line;
} stage;

/* A submission for Gradescope is the folder itself. */
static submission submission_of(const grading *g, const char *student) {
    return submission_find(g->folder, g->gradescope ? "." : student);
}

static text stamp_of(const submission *s, bool is_timed) {
    return text_of("%08x checked%s\n", s->digest, is_timed ? " timed" : "");
}

static bool is_done(const grading *g, const char *student, bool is_timed) {
    char *folder = folder_of_student(g, student), *stamp = read_file(folder, STAMP_FILE, NULL);
    submission s = stamp ? submission_of(g, student) : (submission){0};
    bool done = stamp && file_exists(folder, ROWS_FILE) &&
                (same(stamp, stamp_of(&s, true).s) || same(stamp, stamp_of(&s, is_timed).s));
    submission_free(&s);
    free(stamp);
    free(folder);
    return done;
}

static bool write_stamp(const grading *g, const char *student, text stamp, error *e) {
    char *folder = folder_of_student(g, student);
    draft d;
    bool ok = draft_open(&d, folder, STAMP_FILE, e);
    if (ok)
        fputs(stamp.s, d.stream);
    free(folder);
    return ok && draft_commit(&d, e);
}

/* The compilers' messages would be of many students at once. Each row has its first. */
_Noreturn static void be_the_grader(const stage *st, seat *own) {
    const grading *g = st->grading;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    submission s = submission_of(g, own->student);
    if (g->out)
        unlink(new_text("%s/" STAMP_FILE, folder_of_student(g, own->student)));
    if (grade_student(g, own->student, &s, st->is_timed, &own->problem) && g->out)
        write_stamp(g, own->student, stamp_of(&s, st->is_timed), &own->problem);
    own->has_ended = true;
    _exit(EXIT_DONE);
}

static bool start_next(stage *st, const char *student, error *e) {
    seat *free_seat = st->seats;
    while (free_seat->process)
        free_seat++;
    *free_seat = (seat){.student = student};
    fflush(NULL);
    pid_t process = fork();
    if (process == 0)
        be_the_grader(st, free_seat);
    free_seat->process = process > 0 ? process : 0;
    return process > 0 || FAILED(e, "cannot start a process: %s", strerror(errno));
}

static bool show_progress(stage *st, error *e) {
    double now = clock_now(), pause = SECONDS_A_LINE + SECONDS_A_LINE_A_STUDENT * (double)st->students->count;
    size_t left = st->waiting.count - st->done;
    if (left && now < st->last_line + pause)
        return true;
    st->last_line = now;
    printf("%s %zu of %zu", st->is_timed ? "Timed" : "Checked", st->done, st->waiting.count);
    if (left)
        printf("; about %s left\n", duration_text((now - st->started) / (double)st->done * (double)left).s);
    else
        printf(", in %s\n", duration_text(now - st->started).s);
    return !st->grading->out || write_roster(st->grading, st->students, e);
}

/* A student whose grader dies gets a row all the same, but no stamp, and so another try with --resume. */
static bool finish_one(stage *st, error *e) {
    pid_t process = wait(NULL);
    if (process < 0)
        return FAILED(e, "cannot wait for a process: %s", strerror(errno));
    for (seat *s = st->seats; s < st->seats + st->seat_count; s++) {
        if (s->process != process)
            continue;
        s->process = 0;
        st->done++;
        if (s->problem.status != EXIT_DONE) {
            *e = s->problem;
            return false;
        }
        return (s->has_ended || refuse_student(st->grading, s->student,
                                               text_of("could not be graded: its process was killed"), e)) &&
               show_progress(st, e);
    }
    return true;
}

static bool run_stage(const grading *g, const word_list *students, bool is_timed, error *e) {
    stage st = {g, students, is_timed, .seat_count = is_timed ? 1 : (size_t)cpu_threads()};
    for (const char **name = students->items; name < students->items + students->count; name++)
        if (!g->out || (!is_done(g, *name, is_timed) && (!is_timed || has_passed(g, *name))))
            *APPEND(st.waiting.items, st.waiting.count) = *name;
    st.seats = shared_allocate(st.seat_count * sizeof *st.seats);
    st.started = st.last_line = clock_now();
    bool ok = true;
    for (size_t next = 0; ok && st.done < st.waiting.count;)
        if (next < st.waiting.count && next - st.done < st.seat_count)
            ok = start_next(&st, st.waiting.items[next++], e);
        else
            ok = finish_one(&st, e);
    shared_free(st.seats, st.seat_count * sizeof *st.seats);
    free(st.waiting.items);
    return ok;
}

bool grade_class(const grading *g, const word_list *students, error *e) {
    return run_stage(g, students, false, e) && (!g->run.size_count || run_stage(g, students, true, e)) &&
           (!g->out || write_roster(g, students, e));
}
