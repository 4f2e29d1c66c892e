/* The commands that read results: report and compare. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "report/report.h"
#include "results/facts.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_table(const char *path) {
    struct stat file;
    const char *ending = strrchr(path, '.');
    return stat(path, &file) == 0
               ? !S_ISDIR(file.st_mode)
               : ending && (strcasecmp(ending, ".csv") == 0 || strcasecmp(ending, ".md") == 0);
}

bool needs_out(const options *o, const char *what, error *e) {
    return o->out || BAD_INPUT(e, "%s needs --out, naming the folder to write it in", what);
}

bool command_report(const options *o, targets_writer *write_targets, error *e) {
    const char *first = o->folders[0], *root = o->out ? o->out : first;
    bool ok;
    if (o->has_sizes && (o->folder_count > 1 || !is_table(first) || o->run.size_count > 1))
        return BAD_INPUT(e, "in a report, --sizes gives the one size of a typed table that names none");
    if (o->folder_count > 1)
        ok = needs_out(o, "a report of several runs", e) && holds_no_run(root, e) &&
             write_report(o->folders, o->folder_count, root, write_targets, e);
    else if (is_table(first))
        ok = needs_out(o, "the report of a table", e) &&
             write_typed_report(first, o->has_sizes ? o->run.sizes[0] : 0, root, e);
    else
        ok = write_report(o->folders, 1, root, write_targets, e);
    if (ok)
        printf("Wrote %s/report.md and its figures, from %s%s; report.html has both in one file\n", root,
               first, o->folder_count > 1 ? " and the others" : "");
    return ok;
}

bool command_compare(const options *o, error *e) {
    char *root = o->out ? new_text("%s", o->out) : new_text("%s/compare", o->folders[o->folder_count - 1]);
    bool ok = write_contrast(o->folders, o->folder_count, root, o->tolerance, e);
    free(root);
    return ok;
}
