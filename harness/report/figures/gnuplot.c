/* Runs the scripts of plots/ on a folder's derived files. */
#include "report/figures/figures.h"

#include "base/alloc.h"
#include "base/program.h"
#include "report/figures/labels.h"
#include "report/output.h"
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DRAWN_AT_ONCE = 5 };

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
    text label = figure_label(f.baseline.s);
    char *script = new_text("%s/plots/%s.gp", program_folder(), f.script), *data = safe_path(folder, ".");
    bool ok = start_gnuplot((char *[]){(char[]){"gnuplot"}, (char[]){"-c"}, script, data, id.s, picture,
                                       f.baseline.s[0] ? f.baseline.s : NULL, label.s, NULL},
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
    return ok && output_commit(&d, e);
}

/* gnuplot draws into memory, so that a full disk or a kill cannot leave half a picture. */
static bool draw_together(const figure items[], size_t count, const char *folder, const char *root,
                          error *e) {
    static char *pictures[DRAWN_AT_ONCE];
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        pictures[i] = pictures[i] ? pictures[i] : new_text("%s", memory_path(memory_file()).s);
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
