/* The command grade: what it refuses before any student's code is built, its folder, and what it ends with.
 */
#include "cli/commands.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/program.h"
#include "cli/assignment_file.h"
#include "grade/class.h"
#include "grade/feedback.h"
#include "grade/gradescope.h"
#include "grade/roster.h"
#include "grade/student.h"
#include "platform/sandbox.h"
#include "platform/stand_in_user.h"
#include "results/store.h"
#include "results/survey.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define SETTINGS_FILE "settings.txt"

static bool flags_suit(const options *o, error *e) {
    if (!o->load.workload)
        return BAD_INPUT(
            e,
            "say what the kernels compute, with --assignment FILE, --reference FILE or --as WORKLOAD:TYPE");
    if (!o->out && !o->gradescope)
        return BAD_INPUT(e, "grade needs --out, naming the folder to write in");
    if (o->waived && o->assignment)
        return BAD_INPUT(e,
                         "with --assignment, a part waives an aspect by a line such as 'deduct = tails 0'");
    if (o->gradescope && (o->shards || o->layout == AN_ENTRY_EACH))
        return BAD_INPUT(e, "--gradescope grades one submission, and --%s is for a class",
                         o->shards ? "shard" : "layout class");
    return o->load.unconfined || (can_filter_system_calls() && (has_landlock() || geteuid() == 0)) ||
           BAD_INPUT(e, "this system cannot confine students' code, which takes seccomp, and either Landlock "
                        "(Linux 5.13) or root. "
                        "In a container or an account that holds nothing else, give --unconfined");
}

/* Students' code may read the system's folders, the compilers', and the course's. */
static bool is_private(const char *path, error *e) {
    char *whole = absolute_path(path);
    const text folder = whole ? readable_folder_over(whole) : (text){""};
    const bool ok = !folder.s[0] ||
                    BAD_INPUT(e, "%s is under %s, which students' code can read; move it", whole, folder.s);
    free(whole);
    return ok;
}

/* All that decides a row. The points are not among it, nor is the machine. */
static char *settings_of(const grading *g) {
    facts f = {0};
    char *settings = NULL, *files = load_summary(&g->load);
    size_t length;
    FILE *out = open_memstream(&settings, &length);
    run_options run = g->run;
    const char *reference = run.selection.reference;
    run.selection.reference =
        reference ? strrchr(reference, ' ') + 1 : NULL; /* its checksum, wherever it lies */
    survey_options(&f, &run);
    survey_build(&f);
    fprintf(out, "kernels: %s\nfound: %s %s\nwaived: %u\ncall limit: %g\nassignment: %s\n",
            strchr(files, ',') + 2, g->finds_abi ? "abi" : "-", g->load.order.count ? "-" : "args", g->waived,
            g->run.calls.call_limit, g->assignment ? "yes" : "no");
    for (size_t i = 0; i < f.count; i++)
        fprintf(out, "%s: %s\n", f.items[i].key, f.items[i].value);
    fclose(out);
    facts_free(&f);
    free(files);
    return settings;
}

static bool settings_match(const char *stored, const char *now, const char *folder, error *e) {
    size_t line = 0;
    for (size_t i = 0; stored[i] && stored[i] == now[i]; i++)
        line = stored[i] == '\n' ? i + 1 : line;
    return same(stored, now) || BAD_INPUT(e, "cannot resume %s: it had '%.*s', and this has '%.*s'", folder,
                                          (int)strcspn(stored + line, "\n"), stored + line,
                                          (int)strcspn(now + line, "\n"), now + line);
}

/* Shards may all begin at once, and whichever is first has written the settings before anything else. */
static bool begin_or_resume(const grading *g, const options *o, error *e) {
    const bool is_used = file_exists(g->out, "grades.csv") || file_exists(g->out, STUDENTS_FOLDER);
    char *stored = read_file(g->out, SETTINGS_FILE, NULL), *now = settings_of(g);
    bool ok;
    draft d;
    if (stored && (o->resume || o->shards)) {
        ok = settings_match(stored, now, o->out, e);
    } else if (stored || is_used) {
        ok = BAD_INPUT(e, "%s already holds grades; choose another folder%s", o->out,
                       stored ? ", or go on with --resume" : "");
    } else if ((ok = draft_open(&d, g->out, SETTINGS_FILE, e))) {
        fputs(now, d.stream);
        ok = draft_commit(&d, e);
    }
    free(stored);
    free(now);
    return ok;
}

static bool open_folders(const grading *g, const options *o, error *e) {
    const download *d = &g->download;
    if (d->layout != ONE_STUDENT && is_within(g->out, d->path))
        return BAD_INPUT(e, "--out %s is within %s, where it would be taken for a student's work", o->out,
                         o->folders[0]);
    return (o->load.unconfined ||
            (is_private(d->path, e) && is_private(g->out, e) && is_private(temporary_root(), e) &&
             is_private(o->load.reference.given ? o->load.reference.path.s : NULL, e))) &&
           make_folders(g->out, e) && lock_folder(g->out, g->shards, e) && begin_or_resume(g, o, e);
}

/* Without Landlock, it is the modes of files that keep students' code out. */
static bool hide_private_files(const grading *g, const options *o, error *e) {
    word_list paths = our_own_kernels();
    bool ok = g->download.layout == ONE_STUDENT || hide_from_others(g->download.path, e);
    for (size_t i = 0; i < g->download.excluded.count; i++)
        if (!o->load.include || !same(g->download.excluded.items[i], o->load.include))
            ok = ok && hide_from_others(g->download.excluded.items[i], e);
    for (size_t i = 0; i < paths.count; i++)
        hide_from_others(paths.items[i], &(error){0}); /* an installation may be read-only */
    word_list_free(&paths);
    return ok;
}

static bool is_open_to_students(const char *path, error *e) {
    return stand_in_can_read(path) || FAILED(e,
                                             "this system has no Landlock, so students' code runs as a user "
                                             "of its own, and that user cannot read %s. "
                                             "Move it to where every user can, such as /opt",
                                             path);
}

static bool can_do_without_landlock(const grading *g, const options *o, error *e) {
    char *kit = new_text("%s/kit/toolchain", program_folder());
    bool ok = hide_private_files(g, o, e) && is_open_to_students(kit, e) &&
              is_open_to_students(temporary_root(), e);
    for (size_t i = 0; ok && i < o->load.course.count; i++)
        ok = is_open_to_students(o->load.course.items[i], e);
    free(kit);
    return ok;
}

static bool open_download(grading *g, const options *o, error *e) {
    const char *const own[] = {o->load.reference.given ? o->load.reference.path.s : NULL, o->load.include,
                               o->assignment ? o->assignment->path : NULL, o->gradescope, g->out};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (own[i])
            append_owned(&g->download.excluded, absolute_path(own[i]));
    g->download.layout = o->gradescope ? ONE_STUDENT : o->layout || o->assignment ? o->layout : AN_ENTRY_EACH;
    if (!download_open(&g->download, o->folders[0], g->assignment, e))
        return false;
    static const char *const sites[] = {[CANVAS] = "Canvas",
                                        [MOODLE] = "Moodle",
                                        [BLACKBOARD] = "Blackboard",
                                        [GRADESCOPE_EXPORT] = "Gradescope"};
    if (g->download.layout == ONE_STUDENT && !o->gradescope && !o->layout)
        printf("%s is taken as one student's work. If it is a class, give --layout class\n", o->folders[0]);
    else if (sites[g->download.layout])
        printf("%s is a download from %s. Students: %zu\n", o->folders[0], sites[g->download.layout],
               g->download.count);
    return true;
}

static uint32_t digest_of_files(const word_list *paths) {
    uint32_t digest = 0;
    for (size_t i = 0; i < paths->count; i++) {
        size_t length = 0;
        char *contents = read_stream(fopen(paths->items[i], "re"), &length);
        digest = hash_bytes(digest + 1, contents, contents ? length : 0);
        free(contents);
    }
    return digest;
}

static void describe_machine(grading *g) {
    facts f = {0};
    survey_machine(&f);
    g->uses_gpu = *facts_get(&f, "gpu") && !g->run.calls.simulates;
    g->machine = text_of("%s", g->run.size_count ? facts_get(&f, "cpu") : "");
    if (g->run.size_count && *facts_get(&f, "gpu"))
        text_join(&g->machine, " with ", facts_get(&f, "gpu"));
    facts_free(&f);
}

static void print_scores(const roster *r, const grading *g, size_t *ungraded) {
    size_t count = 0, passed = 0;
    double sum = 0;
    EACH_STUDENT (x, r) {
        if (!is_in_shard(g, x->card.student))
            continue;
        count++;
        *ungraded += !x->mark.is_known;
        passed += x->mark.is_known && x->mark.score > 0;
        sum += x->mark.is_known ? x->mark.score : 0;
    }
    if (g->download.layout == ONE_STUDENT)
        write_score(&(page){.out = stdout}, &r->entries->card, &r->entries->mark, g);
    else if (!g->assignment)
        printf("Students who passed: %zu of %zu\n", passed, count);
    else if (count > *ungraded)
        printf("Students with a score: %zu of %zu. Their mean is %.1f of %s\n", count - *ungraded, count,
               sum / (double)(count - *ungraded), points_text(r->entries->mark.most).s);
}

static bool refuse_ungraded(const roster *r, const grading *g, size_t count, error *e) {
    const roster_entry *x = r->entries;
    while (x->mark.is_known || !is_in_shard(g, x->card.student))
        x++;
    return FAILED(e, "%zu %s no score, which --resume makes up for once the cause is mended. For %s: %s",
                  count, count == 1 ? "student has" : "students have", x->card.student->name,
                  remark_on(&x->card, &x->mark).s);
}

/* `has_result` says that Gradescope's file has its last word. */
static bool conclude(const grading *g, const options *o, bool *has_result, error *e) {
    roster r = roster_read(g);
    text names = text_of("grades.csv");
    size_t ungraded = 0;
    print_scores(&r, g, &ungraded);
    bool ok =
        g->shards || (write_roster(g, e) && write_scores(&r, g, &names, e) && write_class_page(&r, g, e));
    if (ok && g->shards)
        printf("When all shards are done, join them: run this again with --resume in place of --shard\n");
    else if (ok && o->out)
        printf("Wrote %s and class.html in %s, and a feedback.md for each student under %s/" STUDENTS_FOLDER
               "\n",
               names.s, o->out, o->out);
    if (ok && o->gradescope && (ok = *has_result = write_gradescope(o->gradescope, &r.entries->card, g, e)))
        printf("Wrote %s\n", o->gradescope);
    ok = ok && (!ungraded || refuse_ungraded(&r, g, ungraded, e));
    roster_free(&r);
    return ok;
}

static bool grade_into(grading *g, const options *o, bool *has_result, error *e) {
    if (!g->out)
        return FAILED(e, "cannot make a folder in TMPDIR: %s", strerror(errno));
    if (!workload_open(o->load.workload, e) || !open_download(g, o, e) || !open_folders(g, o, e))
        return false;
    if (!o->load.unconfined && !has_landlock() && !can_do_without_landlock(g, o, e))
        return false;
    if (o->load.workload->problems->review)
        o->load.workload->problems->review(o->load.workload, NULL, 0);
    describe_machine(g);
    try_tools(g);
    return grade_class(g, e) && conclude(g, o, has_result, e);
}

void leave_word_for_gradescope(const options *o, const error *e) {
    if (o->gradescope)
        write_gradescope_message(o->gradescope, e->text, &(error){0});
}

/* Gradescope's file is written first too, in case the process is killed. */
bool command_grade(const options *o, error *e) {
    grading g = {o->run,
                 o->load,
                 !o->has_abi,
                 o->waived,
                 o->assignment ? &o->assignment->assignment : NULL,
                 o->time_limit,
                 o->shard,
                 o->shards,
                 .course_digest = digest_of_files(&o->load.course)};
    bool has_result = false;
    if (o->gradescope &&
        !write_gradescope_message(o->gradescope, "grading was stopped before it was done", e))
        return false;
    g.run.size_count = o->has_sizes ? o->run.size_count : 0;
    if (o->load.include)
        add_word(&sandbox.readable, o->load.include);
    bool ok = flags_suit(o, e);
    char *out = !ok ? NULL : o->out ? absolute_path(o->out) : make_temporary_folder();
    g.out = out;
    ok = ok && grade_into(&g, o, &has_result, e);
    if (!g.shards) /* another may still be at work */
        restore_hidden_paths();
    if (!ok && !has_result)
        leave_word_for_gradescope(o, e);
    if (out && !o->out)
        remove_tree(out);
    download_free(&g.download);
    free(out);
    return ok;
}
