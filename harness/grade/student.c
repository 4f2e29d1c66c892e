#include "grade/student.h"

#include "base/alloc.h"
#include "base/files.h"
#include "check/declaration.h"
#include "grade/feedback.h"
#include "grade/gradescope.h"
#include "grade/roster.h"
#include "grade/timing.h"
#include "platform/confine.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Far longer than any call of the sweep takes, and short enough for a class in which many hang. */
static const double USUAL_CALL_LIMIT = 2;

static void add_failure(report_card *card, const char *path, text why) {
    *APPEND(card->grades, card->count) = (grade){path, .check = {FAIL, .reason = why}};
}

static bool is_for_the_assignment(const variant *v, const grading *g) {
    return v->workload == g->load.workload && v->type == g->load.type;
}

/* A file of host code, with no function that could be the kernel, has a row only if nothing else has. */
static void add_file(report_card *card, const kernel_file *file, const grading *g, bool even_host_code) {
    size_t before = card->count;
    for (size_t i = 0; i < variant_count() && !is_broken(file); i++)
        if (variant_at(i)->file == file && is_for_the_assignment(variant_at(i), g))
            *APPEND(card->grades, card->count) = (grade){file->path, .variant = variant_at(i)};
    if (is_broken(file) && (even_host_code || !file->has_no_kernel))
        add_failure(card, file->path, text_of("%s", file->problem.text));
    else if (!is_broken(file) && card->count == before)
        add_failure(card, file->path,
                    text_of("has a VARIANT line for %s %s, and none for %s %s", file->declarations->workload,
                            file->declarations->type, g->load.workload->name, type_names[g->load.type]));
}

static void waive(check_result *r, unsigned waived) {
    bool all_waived = r->verdict == FAIL && r->aspects[ANSWER] == PASS;
    for (aspect a = ANSWER; a < ASPECT_COUNT; a++)
        all_waived = all_waived && (r->aspects[a] != FAIL || waived >> a & 1);
    r->may_be_timed_leniently = r->may_be_timed_leniently && all_waived;
    if (all_waived)
        r->verdict = PASS;
}

static bool check_and_time(report_card *card, const grading *g, bool is_timed, error *e) {
    call_options calls = g->run.calls;
    bool *chosen = allocate(variant_count(), sizeof *chosen);
    calls.call_limit = calls.call_limit > 0 ? calls.call_limit : USUAL_CALL_LIMIT;
    for (const grade *x = card->grades; x < card->grades + card->count; x++) {
        if (x->variant && x->variant->file->function)
            variant_replace(x->variant,
                            likeliest_declaration(x->variant, &calls, g->finds_abi, g->finds_order));
        if (x->variant)
            chosen[variant_index(x->variant)] = true;
    }
    const variant *baseline = variant_named(g->load.workload, g->load.type, "c");
    if (is_timed && baseline)
        chosen[variant_index(baseline)] = true;
    check_result *checks = check_variants(chosen, &calls, NULL, NULL);
    for (grade *x = card->grades; x < card->grades + card->count; x++) {
        if (!x->variant)
            continue;
        size_t index = variant_index(x->variant);
        x->check = checks[index];
        waive(&x->check, g->waived);
        checks[index].may_be_timed_leniently = x->check.may_be_timed_leniently;
        chosen[index] = x->check.verdict == PASS;
    }
    bool ok = reference_held(checks, e) && (!is_timed || time_card(card, g, chosen, checks, e));
    free(checks);
    free(chosen);
    return ok;
}

/* The rows come last, since they are what says that a student is done. */
static bool write_and_free(report_card *card, const grading *g, bool is_graded, error *e) {
    char *folder = g->out ? folder_of_student(g, card->student) : NULL;
    bool ok = is_graded && (!g->gradescope || write_gradescope(card, g, e)) &&
              (!folder || (make_folders(folder, e) && write_feedback(card, g, folder, e) &&
                           write_rows(card, g, folder, e)));
    for (size_t i = 0; i < card->count; i++)
        free(card->grades[i].times);
    free(card->grades);
    free(folder);
    return ok;
}

bool refuse_student(const grading *g, const char *student, text why, error *e) {
    report_card card = {.student = student};
    add_failure(&card, "", why);
    return write_and_free(&card, g, true, e);
}

/* Arrays in three roundings, and a buffer for evicting the cache, beside what any kernel may use. */
static size_t memory_allowed(const grading *g, bool is_timed) {
    enum { COPIES = 4 };
    const workload *w = g->load.workload;
    problem largest = {w, w->cases[0], g->load.type, .n = is_timed ? g->run.sizes[g->run.size_count - 1] : 1};
    problem_choose(&largest, NULL);
    return ((size_t)2 << 30) + COPIES * footprint(&largest);
}

bool grade_student(const grading *g, const char *student, const submission *s, bool is_timed, error *e) {
    static load_options load;
    if (s->refusal.s[0])
        return refuse_student(g, student, s->refusal, e);
    if (chdir(s->folder) != 0)
        return refuse_student(g, student, text_of("cannot be read: %s", strerror(errno)), e);
    load = g->load;
    load.paths = s->sources;
    load.is_graded = true;
    confine_strictly(same(s->folder, g->folder) ? s->sources.items[0] : ".", memory_allowed(g, is_timed));
    load_files(&load);
    if (chdir("/") != 0) /* an empty entry of PATH or LD_LIBRARY_PATH would find the student's files */
        return FAILED(e, "cannot leave %s: %s", s->folder, strerror(errno));
    report_card card = {.student = student};
    for (int pass = 0; pass < 2 && !card.count; pass++)
        for (size_t i = 0; loaded_file_at(i); i++)
            add_file(&card, loaded_file_at(i), g, pass);
    return write_and_free(&card, g, check_and_time(&card, g, is_timed, e), e);
}
