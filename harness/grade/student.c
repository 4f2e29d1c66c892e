/* Loads a submission as one project, and gives each of its kernels a row. A failure counts against the
 * student only where the same step works for code of our own. */
#include "grade/student.h"

#include "base/alloc.h"
#include "base/files.h"
#include "check/declaration.h"
#include "explain/width.h"
#include "grade/timing.h"
#include "load/build.h"
#include "load/source.h"
#include "platform/clock.h"
#include "platform/sandbox.h"
#include "platform/stand_in_user.h"
#include "platform/worker.h"
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* The first is far longer than any call of the sweep takes, and short enough for a class in which many hang.
 */
static const double USUAL_CALL_LIMIT = 2, USUAL_SECONDS = 60, SECONDS_A_CUDA_FILE = 30, SECONDS_A_TRIAL = 60;

typedef struct {
    report_card *card;
    const grading *grading;
    const grader_setting *setting;
    call_options calls;
    double deadline; /* for all of the student's work */
} grader;

static void work_until(const grader *r, double time) {
    workers_stop_at(time);
    *r->setting->deadline = fmax(time, r->deadline);
}

/* Arrays in three roundings, and a buffer for evicting the cache, beside what any kernel may use. */
static size_t memory_allowed(const grading *g, bool is_timed) {
    enum { COPIES = 4 };
    const workload *w = g->load.workload;
    problem largest = {w, w->cases[0], g->load.type, .n = is_timed ? g->run.sizes[g->run.size_count - 1] : 1};
    problem_choose(&largest, NULL);
    return ((size_t)2 << 30) + COPIES * footprint(&largest);
}

static void confine_strictly(const grading *g, bool is_timed) {
    sandbox.is_on = !g->load.unconfined;
    sandbox.is_strict = true;
    sandbox.memory_bytes = memory_allowed(g, is_timed);
    sandbox.user = sandbox.is_on && !has_landlock() ? choose_stand_in() : 0;
}

void try_tools(const grading *g) {
    const char *const endings[] = {".c", g->load.isa->assembly};
    load_options load = g->load;
    text why;
    load.is_graded = true;
    confine_strictly(g, false);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (!tools_work_for(endings[i], &load, &why))
            printf("Students' %s files cannot be graded here: %s\n", endings[i], why.s);
}

/* What a student is told of a function that is a kernel in name only, such as one with another interface,
 * needs no trial of the tools. */
static void add_broken_file(grader *r, const kernel_file *file, const load_options *load) {
    text why = text_of("%s", file->problem.text);
    const double start = clock_now();
    work_until(r, start + SECONDS_A_TRIAL);
    const bool was_built = file->function && same(why.s, file->doubt.reason.s);
    const bool is_trouble =
        !was_built && (is_for_want_of_room(why.s) || !tools_work_for(file->path, load, &why));
    r->deadline += clock_now() - start;
    grade *x = add_bare_row(r->card, file->path, is_trouble ? SKIP : FAIL,
                            is_trouble ? why : text_of("%s", file->problem.text));
    x->file = file;
    x->language = language_of(file->path);
}

static check_result check_one(const variant *v, const call_options *calls) {
    bool *chosen = allocate(variant_count(), sizeof *chosen);
    chosen[variant_index(v)] = true;
    check_result *all = check_variants(chosen, calls, NULL, NULL), own = all[variant_index(v)];
    free(all);
    free(chosen);
    return own;
}

static void waive(check_result *r, unsigned waived) {
    bool all_waived = r->verdict == FAIL && r->aspects[ANSWER] == PASS;
    for (aspect a = ANSWER; a < ASPECT_COUNT; a++)
        all_waived = all_waived && (r->aspects[a] != FAIL || waived >> a & 1);
    if (all_waived)
        r->verdict = PASS;
}

/* A kernel that ran out of time is slow only if the reference's own check takes far less, here and now. */
static void judge_overtime(grader *r, grade *x, double seconds_allowed) {
    const double least_slowdown = 4, start = clock_now();
    const variant *baseline = variant_named(x->variant->workload, x->variant->type, "c");
    work_until(r, start + seconds_allowed / least_slowdown);
    if (!baseline || check_one(baseline, &r->calls).verdict == PASS)
        x->check.reason =
            text_of("it is too slow: its check was stopped after %s, where the reference's takes %s",
                    seconds_text(seconds_allowed).s, seconds_text(clock_now() - start).s);
    else
        x->check = (check_result){SKIP,
                                  text_of("this machine is too slow to check it in %s; give a higher "
                                          "--time-limit",
                                          seconds_text(seconds_allowed).s),
                                  .aspects = {SKIP, SKIP, SKIP, SKIP, SKIP, SKIP, SKIP}};
    r->deadline += clock_now() - start;
}

static void add_kernel(grader *r, const kernel_file *file, const variant *v, double seconds_allowed) {
    const grading *g = r->grading;
    grade *x = APPEND(r->card->grades, r->card->count);
    *x = (grade){file->path, language_of(file->path), file, v, check_one(v, &r->calls), .vector_bits = -1};
    if (workers_are_overdue() && x->check.verdict == FAIL && !x->check.finding_count)
        judge_overtime(r, x, seconds_allowed);
    waive(&x->check, g->waived);
    work_until(r, clock_now() + SECONDS_A_TRIAL);
    if (g->assignment && !v->on_gpu && (x->check.verdict == PASS || x->check.may_be_timed_leniently))
        x->vector_bits = vector_bits_of(v, &r->calls);
}

/* Processes that share a GPU each wait milliseconds for every call, so graders take turns. The wait is not
 * the student's time. */
static void use_gpu(grader *r, int command) {
    const double start = clock_now();
    *r->setting->deadline = (double)INFINITY;
    while (lockf(r->setting->gpu_lock, command, 0) != 0 && errno == EINTR)
        continue;
    r->deadline += clock_now() - start;
}

/* Returns the seconds that the work on one function may take. It may not use all that are left while other
 * work waits. */
static double begin_turn(grader *r, const variant *v, bool is_last) {
    if (v->on_gpu && r->grading->uses_gpu)
        use_gpu(r, F_LOCK);
    const double seconds = fmax(r->deadline - clock_now(), 0) / (is_last ? 1 : 2);
    work_until(r, clock_now() + seconds);
    return seconds;
}

static void end_turn(grader *r, const variant *v) {
    if (v->on_gpu && r->grading->uses_gpu)
        use_gpu(r, F_ULOCK);
    work_until(r, r->deadline);
}

static void settle(variant *v, void *context) {
    grader *r = context;
    const bool has_order = r->grading->load.order.count;
    begin_turn(r, v, false);
    settle_declaration(v, &r->calls, (declaration_search){has_order, !has_order, r->grading->finds_abi});
    end_turn(r, v);
}

static void add_file(grader *r, const kernel_file *file, bool is_last, const load_options *load) {
    const grading *g = r->grading;
    const size_t before = r->card->count;
    for (size_t i = 0; i < variant_count() && !is_broken(file); i++) {
        const variant *v = variant_at(i);
        if (v->file != file || v->workload != g->load.workload || v->type != g->load.type)
            continue;
        add_kernel(r, file, v, begin_turn(r, v, is_last && file->count == 1));
        end_turn(r, v);
    }
    if (is_broken(file))
        add_broken_file(r, file, load);
    else if (r->card->count == before)
        add_bare_row(r->card, file->path, FAIL,
                     text_of("has a VARIANT line for %s %s, and none for %s %s", file->declarations->workload,
                             file->declarations->type, g->load.workload->name, type_names[g->load.type]))
            ->language = language_of(file->path);
}

static void note_left_out(report_card *card) {
    const kernel_file *file;
    for (size_t i = 0; (file = left_out_at(i)); i++) {
        const bool was_tried = file->doubt.may_be_a_helper;
        if (file->function)
            append_owned(&card->notes, new_text("%s in %s has no verdict, since it %s%s.", file->function,
                                                file->path, file->doubt.reason.s,
                                                was_tried ? ", and does not give the right answer" : ""));
        else
            append_owned(&card->notes, new_text("Some or all of %s %s.", file->path, file->doubt.reason.s));
    }
}

/* What may hold a kernel is also a warning in the first row, where the instructor sees it. */
static void add_remarks(report_card *card, const submission *s) {
    enum { MOST_LISTED = 30 };
    word_list unread = {0};
    for (const file_remark *x = s->remarks; x < s->remarks + s->remark_count; x++)
        if (x->kind == IS_REFUSED)
            add_bare_row(card, x->path, FAIL, x->words);
    if (!card->count)
        add_bare_row(card, "", FAIL, text_of("has no " SOURCE_ENDINGS " file"));
    for (const file_remark *x = s->remarks; x < s->remarks + s->remark_count; x++) {
        if (x->kind == WAS_NOT_READ && unread.count <= MOST_LISTED)
            add_word(&unread, unread.count < MOST_LISTED ? x->path : "and more");
        if (x->kind == MAY_HOLD_A_KERNEL)
            text_join(&card->grades->check.warning, "; ",
                      append_owned(&card->ungraded, new_text("%s %s", x->path, x->words.s)));
    }
    char *names = joined_words(&unread, ", ");
    if (unread.count)
        append_owned(&card->notes, new_text("These files were not read: %s.", names));
    free(names);
    free(unread.items);
}

static double seconds_allowed(const grading *g, const submission *s) {
    double seconds = USUAL_SECONDS;
    for (size_t i = 0; i < s->sources.count; i++)
        seconds += same(language_of(s->sources.items[i]), "cuda") ? SECONDS_A_CUDA_FILE : 0;
    return g->seconds_a_student > 0 ? g->seconds_a_student : seconds;
}

static bool reference_held_for(const report_card *card, error *e) {
    for (const grade *x = card->grades; x < card->grades + card->count; x++)
        if (x->check.reference_failed)
            return refuse_reference(x->variant, &x->check, e);
    return true;
}

/* It then leaves the folder, where an empty entry of PATH or LD_LIBRARY_PATH would find the student's files.
 */
static bool load_submission(grader *r, const submission *s, load_options *load, error *e) {
    *load = r->grading->load;
    load->paths = s->sources;
    load->project = s->files;
    load->is_graded = true;
    confine_strictly(r->grading, r->setting->is_timed);
    const char *own = append_owned(&sandbox.readable, absolute_path("."));
    if (sandbox.user && !give_to_stand_in(sandbox.user, own))
        return FAILED(e, "cannot give a student's files to user %u: %s", sandbox.user, strerror(errno));
    work_until(r, r->deadline);
    load_files(load, (settler){r->setting->is_timed ? NULL : settle, r});
    return chdir("/") == 0 || FAILED(e, "cannot leave a student's folder: %s", strerror(errno));
}

/* A file that the tools could not build may have had the prototype or a helper of a kernel that then failed.
 */
static void excuse_dependent_rows(report_card *card) {
    for (const grade *unbuilt = card->grades; unbuilt < card->grades + card->count; unbuilt++) {
        if (unbuilt->variant || unbuilt->check.verdict != SKIP || same(unbuilt->language, "cuda"))
            continue;
        for (grade *x = card->grades; x < card->grades + card->count; x++)
            if (x->check.verdict == FAIL && x->file && x->file->function &&
                (!x->file->interface || x->file->doubt.is_a_problem)) {
                x->variant = NULL;
                x->check = unbuilt->check;
            }
    }
}

/* Some steps of a build may fail without a word, and a nearly full disk could be why. */
static const char *trouble_with_room(const report_card *card) {
    const double least_bytes = 8 << 20;
    struct statvfs disk;
    for (const grade *x = card->grades; x < card->grades + card->count; x++)
        if (x->check.verdict == FAIL && statvfs(temporary_root(), &disk) == 0 && disk.f_blocks &&
            (double)disk.f_bavail * (double)disk.f_frsize < least_bytes)
            return "TMPDIR is nearly full";
    return "";
}

static bool check_student(grader *r, const student *who, const submission *s, const load_options *load,
                          error *e) {
    report_card *card = r->card;
    for (size_t i = 0; loaded_file_at(i); i++)
        add_file(r, loaded_file_at(i), !loaded_file_at(i + 1), load);
    note_left_out(card);
    add_remarks(card, s);
    excuse_dependent_rows(card);
    const char *trouble = *workers_trouble() ? workers_trouble() : trouble_with_room(card);
    if (*trouble) {
        card->count = card->notes.count = 0;
        add_bare_row(card, "", SKIP, text_of("%s", trouble));
    }
    return reference_held_for(card, e) &&
           card_write(card, r->grading, who, &(card_stamp){.digest = r->setting->digest}, e);
}

/* After trouble the card stays as the check left it, and --resume times the student again. */
static bool time_student(grader *r, const student *who, const submission *s, error *e) {
    stored_card card = card_read(r->grading, who);
    card.stamp.is_timed = true;
    work_until(r, clock_now() + seconds_allowed(r->grading, s) + seconds_to_time(&card, r->grading));
    const bool ok =
        time_card(&card, r->grading, e) && (*workers_trouble() || card_store(&card, r->grading, e));
    card_free(&card);
    return ok;
}

bool grade_student(const grading *g, const student *who, const submission *s, const grader_setting *setting,
                   error *e) {
    static load_options load;
    static report_card card;
    grader r = {&card, g, setting, g->run.calls, clock_now() + seconds_allowed(g, s)};
    r.calls.call_limit = r.calls.call_limit > 0 ? r.calls.call_limit : USUAL_CALL_LIMIT;
    return load_submission(&r, s, &load, e) &&
           (setting->is_timed ? time_student(&r, who, s, e) : check_student(&r, who, s, &load, e));
}
