/* Gives students to their keepers, a few at a time, and takes note of how each ended. */
#include "grade/class.h"

#include "base/alloc.h"
#include "base/program.h"
#include "grade/feedback.h"
#include "grade/keeper.h"
#include "grade/roster.h"
#include "grade/timing.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/worker.h"
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Between lines of progress, each of which comes with a new grades.csv. A large class's takes longer to
 * write. */
static const double SECONDS_A_LINE = 2, SECONDS_A_LINE_A_STUDENT = 0.005;
enum { TICK_MS = 500 };

typedef struct {
    const grading *grading;
    bool is_timed;
    int gpu_lock;
    seat *seats;
    size_t seat_count;
    size_t total, done, unchanged, shown; /* of students */
    double started, last_line;
} stage;

bool is_in_shard(const grading *g, const student *who) {
    return !g->shards || (size_t)(who - g->download.students) % g->shards == g->shard;
}

static bool has_kernel_to_time(const stored_card *card, const grading *g) {
    for (size_t row = 0; row < card->rows.rows && card->has_stamp; row++)
        if (has_use_for_a_time(card, row, g))
            return true;
    return false;
}

/* A seat with no student if this one has no part in the stage. Before the timing, all were just checked. */
static seat seat_for(const stage *st, const student *who) {
    const grading *g = st->grading;
    if (!is_in_shard(g, who))
        return (seat){0};
    stored_card card = card_read(g, who);
    const bool is_whole = card.has_stamp && mark_of(&card, g, st->is_timed).is_known;
    const bool is_due = !st->is_timed || (has_kernel_to_time(&card, g) && !(is_whole && card.stamp.is_timed));
    const seat s = {is_due ? who : NULL, st->is_timed, is_whole && !st->is_timed, st->gpu_lock,
                    .stamp = card.stamp};
    card_free(&card);
    return s;
}

static bool show_progress(stage *st, error *e) {
    const grading *g = st->grading;
    const double now = clock_now(),
                 pause = SECONDS_A_LINE + SECONDS_A_LINE_A_STUDENT * (double)g->download.count;
    const size_t left = st->total - st->done, graded = st->done - st->unchanged;
    if (left && (now < st->last_line + pause || graded == st->shown))
        return true;
    st->last_line = now;
    st->shown = graded;
    printf("%s %zu of %zu", st->is_timed ? "Timed" : "Checked", graded, st->total - st->unchanged);
    if (left)
        printf("; about %s left\n", duration_text((now - st->started) / (double)st->done * (double)left).s);
    else
        printf(", in %s%s\n", duration_text(now - st->started).s,
               st->unchanged ? text_of("; %zu had not changed", st->unchanged).s : "");
    return g->shards || write_roster(g, e);
}

/* Writes the card of a student whose grader did not. Trouble never replaces a mark. */
static bool write_ending(const grading *g, const seat *s, error *e) {
    const bool is_the_students = s->has_files && s->ending == RAN_OUT_OF_TIME;
    const text why = s->ending == RAN_OUT_OF_TIME ? text_of("ran out of the time that grading allows")
                     : s->ending == HAD_TROUBLE   ? text_of("%s", s->problem.text)
                                                  : text_of("its grader was killed");
    if (s->is_timed) {
        printf("%s was not timed: %s\n", s->student->name, why.s);
        return true;
    }
    if (s->may_skip && !s->has_files)
        return FAILED(e, "cannot see whether the files of %s have changed: %s", s->student->name, why.s);
    report_card card = {0};
    add_bare_row(&card, "", is_the_students ? FAIL : SKIP, why);
    const bool ok = card_write(&card, g, s->student,
                               is_the_students ? &(card_stamp){.digest = s->stamp.digest} : NULL, e);
    free(card.grades);
    return ok;
}

static bool finish(stage *st, seat *s, error *e) {
    const grading *g = st->grading;
    s->keeper = 0;
    st->done++;
    st->unchanged += s->ending == WAS_UNCHANGED;
    if (s->ending == STOPS_ALL)
        *e = s->problem;
    if (s->ending == STOPS_ALL ||
        (s->ending != WAS_GRADED && s->ending != WAS_UNCHANGED && !write_ending(g, s, e)))
        return false;
    stored_card card = card_read(g, s->student);
    const bool ok = write_feedback(&card, g, e);
    card_free(&card);
    return ok;
}

static bool wait_a_moment(stage *st, error *e) {
    const pid_t ended = child_ends_within(ANY_CHILD, TICK_MS) ? waitpid(-1, NULL, WNOHANG) : 0;
    for (seat *s = st->seats; s < st->seats + st->seat_count && ended > 0; s++)
        if (s->keeper == ended && !finish(st, s, e))
            return false;
    return show_progress(st, e);
}

static bool run_stage(const grading *g, bool is_timed, error *e) {
    stage st = {g, is_timed, memory_file(), .seat_count = is_timed ? 1 : (size_t)cpu_threads()};
    seat *waiting = NULL;
    for (const student *who = g->download.students; who < g->download.students + g->download.count; who++) {
        const seat s = seat_for(&st, who);
        if (s.student)
            *APPEND(waiting, st.total) = s;
    }
    st.seats = shared_allocate(st.seat_count * sizeof *st.seats);
    st.started = st.last_line = clock_now();
    bool ok = true;
    for (size_t next = 0; ok && st.done < st.total;) {
        seat *s = st.seats;
        while (s->keeper && s + 1 < st.seats + st.seat_count)
            s++;
        if (next < st.total && !s->keeper) {
            *s = waiting[next++];
            ok = keeper_start(s, st.seats, st.seat_count, g, e);
        } else {
            ok = wait_a_moment(&st, e);
        }
    }
    shared_free(st.seats, st.seat_count * sizeof *st.seats);
    close(st.gpu_lock);
    free(waiting);
    return ok;
}

bool grade_class(const grading *g, error *e) {
    return (g->shards || write_roster(g, e)) && run_stage(g, false, e) &&
           (!g->run.size_count || run_stage(g, true, e));
}
