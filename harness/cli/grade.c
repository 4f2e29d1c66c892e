/* The command grade: what it refuses before any student's code is built, and its folder. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/class.h"
#include "grade/gradescope.h"
#include "grade/roster.h"
#include "grade/submission.h"
#include "platform/confine.h"
#include "results/store.h"
#include "results/survey.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define SETTINGS_FILE "settings.txt"

static bool flags_suit(const options *o, error *e) {
    if (!o->load.workload)
        return BAD_INPUT(e, "say what the kernels compute, with --reference FILE or --as WORKLOAD:TYPE");
    if (!o->out && (!o->gradescope || o->has_sizes))
        return BAD_INPUT(e, "%s needs --out, naming the folder to write in",
                         o->gradescope ? "--sizes" : "grade");
    return o->load.unconfined || can_confine_strictly() ||
           BAD_INPUT(
               e, "this system cannot confine students' code, which takes Landlock (Linux 5.13) and seccomp. "
                  "In a container or an account that holds nothing else, give --unconfined");
}

/* Students' code may read the system's folders and the compilers'. */
static bool is_private(const char *path, error *e) {
    text folder = path ? readable_folder_over(path) : (text){""};
    return !folder.s[0] ||
           BAD_INPUT(e, "%s is under %s, which students' code can read; move it", path, folder.s);
}

/* All that decides a row. */
static char *settings_of(const grading *g) {
    facts f = {0};
    char *settings = NULL, *files = load_summary(&g->load);
    size_t length;
    FILE *out = open_memstream(&settings, &length);
    survey_options(&f, &g->run);
    survey_build(&f);
    fprintf(out, "kernels: %s\nfound: %s %s\nwaived: %u\ncall limit: %g\n", strchr(files, ',') + 2,
            g->finds_abi ? "abi" : "-", g->finds_order ? "args" : "-", g->waived, g->run.calls.call_limit);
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

static bool begin_or_resume(const grading *g, const options *o, error *e) {
    char *stored = read_file(g->out, SETTINGS_FILE, NULL), *now = settings_of(g);
    bool is_used = stored || file_exists(g->out, "grades.csv") || file_exists(g->out, STUDENTS_FOLDER), ok;
    draft d;
    if (stored && o->resume) {
        ok = settings_match(stored, now, o->out, e);
    } else if (is_used || o->resume) {
        ok = BAD_INPUT(e,
                       o->resume ? "cannot resume %s: nothing was graded into it"
                                 : "%s already holds grades; choose another folder, or go on with --resume",
                       o->out);
    } else if ((ok = draft_open(&d, g->out, SETTINGS_FILE, e))) {
        fputs(now, d.stream);
        ok = draft_commit(&d, e);
    }
    free(stored);
    free(now);
    return ok;
}

static bool is_within(const char *path, const char *folder) {
    return strncmp(path, folder, strlen(folder)) == 0 &&
           (!path[strlen(folder)] || path[strlen(folder)] == '/');
}

/* Graders work in their students' folders, and so need paths that hold from anywhere. */
static char *absolute(const char *path) {
    char *resolved = path ? realpath(path, NULL) : NULL, *here = getcwd(NULL, 0);
    if (path && !resolved)
        resolved = *path == '/' ? new_text("%s", path) : new_text("%s/%s", here, path);
    free(here);
    return resolved;
}

static bool open_folders(const grading *g, const options *o, const char *reference_path, error *e) {
    if (g->out && is_within(g->out, g->folder))
        return BAD_INPUT(e, "--out %s is within %s, where it would be taken for a student's work", o->out,
                         o->folders[0]);
    return (o->load.unconfined ||
            (is_private(g->folder, e) && is_private(g->out, e) && is_private(reference_path, e))) &&
           (!g->gradescope || may_write_gradescope(g->gradescope, e)) &&
           (!g->out || (make_folders(g->out, e) && lock_folder(g->out, e) && begin_or_resume(g, o, e)));
}

static void print_summary(const grading *g, const options *o, const word_list *students) {
    size_t passed = 0;
    if (g->gradescope) {
        printf("Wrote %s\n", o->gradescope);
        return;
    }
    for (size_t i = 0; i < students->count; i++)
        passed += has_passed(g, students->items[i]);
    printf("Students with a function that passed: %zu of %zu\nWrote %s/grades.csv, and a feedback.md for "
           "each under %s/" STUDENTS_FOLDER "\n",
           passed, students->count, o->out, o->out);
}

bool command_grade(const options *o, error *e) {
    char *folder = absolute(o->folders[0]), *out = absolute(o->out), *json = absolute(o->gradescope);
    char *reference_path = absolute(o->load.reference.given ? o->load.reference.path.s : NULL);
    grading g = {o->run, o->load, !o->has_abi, !o->load.order.count, o->waived,
                 folder, out,     json,        "isalab grade"};
    word_list students = {0};
    g.run.size_count = o->has_sizes ? o->run.size_count : 0;
    bool ok = flags_suit(o, e) && workload_open(o->load.workload, e);
    if (ok && o->load.workload->problems->review)
        o->load.workload->problems->review(o->load.workload, NULL, 0);
    if (ok && o->gradescope && file_exists(folder, "."))
        *APPEND(students.items, students.count) = new_text("submission");
    else
        ok = ok && list_students(&students, o->folders[0], reference_path, e);
    ok = ok && open_folders(&g, o, reference_path, e) && grade_class(&g, &students, e);
    if (ok)
        print_summary(&g, o, &students);
    word_list_free(&students);
    free(reference_path);
    free(json);
    free(out);
    free(folder);
    return ok;
}
