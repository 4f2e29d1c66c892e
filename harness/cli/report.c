/* The commands report and bench. */
#include "cli/commands.h"

#include "report/report.h"
#include <stdio.h>

bool command_report(const options *o, error *e) {
    const char *root = o->out ? o->out : o->folder;
    if (!write_report(o->folder, root, e))
        return false;
    printf("Wrote %s/report.md and its figures, from %s\n", root, o->folder);
    return true;
}

bool command_bench(const options *o, error *e) {
    return print_bench(o->folder, e);
}
