#include "report/figures.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "report/analysis.h"
#include "report/derived.h"
#include "report/parts.h"
#include "statistics/compare.h"
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLOTS "plots/"
#define MANIFEST PLOTS "figures.txt"

enum { DRAWN_AT_ONCE = 5 };

void figures_add(figure_list *list, const section *in, const char *script, const series *baseline,
                 const char *what) {
    figure *f = APPEND(list->items, list->count);
    *f = (figure){in, script, plain(baseline ? baseline->kernel->name : ""),
                  text_of("%s: %s", in->title.s, what), text_of(PLOTS "%s-%s", in->id.s, script)};
    if (baseline) {
        text_append(&f->description, " over %s", baseline->label.s);
        role r = baseline->kernel->role;
        text_append(&f->path, "-%s", is_baseline(r) ? role_names[r] : text_of("%zu", baseline->number).s);
    }
    text_append(&f->path, ".png");
}

static bool has_contest(const section *in) {
    EACH_SERIES (line, in)
        EACH_POINT (p, line)
            if (contest_of(in, line, p).peer)
                return true;
    return false;
}

figure_list figures_choose(const result_set *s) {
    figure_list list = {0};
    EACH_SECTION (in, s) {
        if (!in->timed_series)
            continue;
        EACH_SERIES (line, in)
            if (is_a_baseline(s, in, line))
                figures_add(&list, in, "table", line, "table of speedups");
        figures_add(&list, in, "time", NULL, "time against size");
        if (s->is_typed)
            continue;
        if (has_sources(in))
            figures_add(&list, in, "sources", NULL, "where the speedup comes from");
        if (has_roofline(in))
            figures_add(&list, in, "roofline", NULL, "roofline");
        figures_add(&list, in, "bandwidth", NULL, "bandwidth against size");
        if (main_baseline(in))
            figures_add(&list, in, "speedup", main_baseline(in), "speedup against size");
        if (has_contest(in))
            figures_add(&list, in, "peers", NULL, "tuned variants against the best library");
        if (series_with_steps(in))
            figures_add(&list, in, "steps", NULL, "time split by step");
        if (has_rounding_errors(in))
            figures_add(&list, in, "rounding", NULL, "rounding error against size");
    }
    return list;
}

/* No shell is involved. */
static bool start_gnuplot(char *const argv[], error *e) {
    pid_t child;
    int failure = posix_spawnp(&child, argv[0], NULL, NULL, argv, environ);
    return !failure ||
           FAILED(e, "cannot run gnuplot: %s; on Debian or Ubuntu, install gnuplot-nox", strerror(failure));
}

static bool wait_for_gnuplots(error *e) {
    bool ok = true;
    for (int status; wait(&status) > 0;)
        ok = ok && status == 0;
    return ok ||
           FAILED(
               e,
               "gnuplot failed, as it says above; it needs version 5.4 or later, with the pngcairo terminal");
}

/* gnuplot runs a file name that starts with < or | as a command, so a relative path gets a leading "./". */
static char *safe_path(const char *folder, const char *name) {
    return new_text("%s%s/%s", folder[0] == '/' ? "" : "./", folder, name);
}

static bool start_drawing(figure f, const char *folder, char *picture, error *e) {
    text id = f.section->id;
    char *script = new_text("%s/plots/%s.gp", program_folder(), f.script), *data = safe_path(folder, ".");
    bool ok = start_gnuplot((char *[]){(char[]){"gnuplot"}, (char[]){"-c"}, script, data, id.s, picture,
                                       f.baseline.s[0] ? f.baseline.s : NULL, NULL},
                            e);
    free(script);
    free(data);
    return ok;
}

static bool save_picture(const char *picture, const char *root, const char *path, error *e) {
    size_t length;
    draft d;
    char *bytes = read_stream(fopen(picture, "re"), &length);
    bool ok =
        bytes ? draft_open(&d, root, path, e) : FAILED(e, "cannot read %s: %s", picture, strerror(errno));
    if (ok)
        fwrite(bytes, 1, length, d.stream);
    free(bytes);
    return ok && draft_commit(&d, e);
}

/* gnuplot draws into memory, so that a full disk or a kill cannot leave half a picture in place of a whole.
 */
static bool draw_together(const figure items[], size_t count, const char *folder, const char *root,
                          error *e) {
    static char *pictures[DRAWN_AT_ONCE];
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        pictures[i] = pictures[i] ? pictures[i] : memory_file();
        ok = start_drawing(items[i], folder, pictures[i], e);
    }
    ok = wait_for_gnuplots(e) && ok;
    for (size_t i = 0; ok && i < count; i++)
        ok = save_picture(pictures[i], root, items[i].path.s, e);
    return ok;
}

bool figures_draw(const figure_list *figures, const char *folder, const char *root, error *e) {
    char *plots = new_text("%s/" PLOTS, root);
    bool ok = make_folders(plots, e);
    setenv("LC_ALL", "C.UTF-8", 1); /* in an ASCII locale, gnuplot warns at every start */
    for (size_t i = 0; ok && i < figures->count; i += DRAWN_AT_ONCE)
        ok = draw_together(figures->items + i, MIN(DRAWN_AT_ONCE, figures->count - i), folder, root, e);
    free(plots);
    return ok;
}

static bool is_retired(const figure_list *figures, const char *path) {
    for (size_t i = 0; i < figures->count; i++)
        if (same(figures->items[i].path.s, path))
            return false;
    return strncmp(path, PLOTS, strlen(PLOTS)) == 0 && !strchr(path + strlen(PLOTS), '/') &&
           strstr(path, ".png");
}

bool figures_retire_old(const figure_list *figures, const char *root, error *e) {
    char *manifest = read_file(root, MANIFEST, NULL);
    for (char *rest = manifest, *path; (path = strsep(&rest, "\r\n"));)
        if (is_retired(figures, path)) {
            char *old = safe_path(root, path);
            unlink(old);
            free(old);
        }
    free(manifest);
    draft d;
    if (!draft_open(&d, root, MANIFEST, e))
        return false;
    for (size_t i = 0; i < figures->count; i++)
        fprintf(d.stream, "%s\n", figures->items[i].path.s);
    return draft_commit(&d, e);
}

void figures_show(const page *out, const figure_list *figures) {
    if (figures->count)
        page_heading(out, 2, "Figures");
    for (const figure *f = figures->items; f < figures->items + figures->count; f++) {
        if (f == figures->items || f[-1].section != f->section)
            page_heading(out, 3, "%s", f->section->title.s);
        page_image(out, f->description.s, f->path.s);
    }
}
