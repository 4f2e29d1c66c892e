/* Prints a kernel's verdict, with the commands that repeat each failure. */
#include "cli/verdicts.h"

#include "base/alloc.h"
#include "base/program.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static void print_gdb(const variant *v) {
    char *here = getcwd(NULL, 0), *script = new_text("%s/kit/kernel.gdb", program_folder());
    size_t length = here ? strlen(here) : 0;
    bool is_below = length && strncmp(script, here, length) == 0 && script[length] == '/';
    printf(" %s -q -x", is_emulated(v->isa) ? "gdb-multiarch" : "gdb");
    write_shell_word(stdout, is_below ? script + length + 1 : script);
    fputs(" --args", stdout);
    free(script);
    free(here);
}

void print_commands(const options *o, const variant *v, const scenario *s, bool debugger) {
    check_command command = {program_invocation_name,         &o->load, &o->run, v, s,
                             .unconfined = o->load.unconfined};
    fputs("    reproduce:   ", stdout);
    write_check_command(stdout, &command);
    if (!debugger)
        return;
    fputs("    debug:       ", stdout);
    if (v->on_gpu)
        fputs(" compute-sanitizer --target-processes all", stdout);
    else
        print_gdb(v);
    command.unconfined =
        v->on_gpu && v->file; /* compute-sanitizer needs its variables and its files in the runner */
    write_check_command(stdout, &command);
}

void print_check(const variant *v, const check_result *result, const void *o) {
    printf("%s %s %s %s: %s\n", verdict_names[result->verdict], v->workload->name, type_names[v->type],
           v->name, result->reason.s);
    for (size_t i = 0; i < result->finding_count; i++) {
        const finding *f = &result->findings[i];
        if (i > 0)
            printf("  also %s\n", f->fault.what.s);
        if (f->data.s[0])
            printf("    data:         %s\n", f->data.s);
        if (f->fault.cause.s[0])
            printf("    likely cause: %s\n", f->fault.cause.s);
        print_commands(o, v, &f->where, i == 0 && !result->is_simulated);
    }
    if (result->verdict == FAIL && result->warning.s[0])
        printf("  warning: %s\n", result->warning.s);
}

text problem_text(const kernel_file *file) {
    return text_of("%s%s%s %s", file->path, file->function ? ": " : "", file->function ? file->function : "",
                   file->problem.text);
}

bool is_unregistered(const kernel_file *file) {
    for (size_t i = 0; i < variant_count(); i++)
        if (variant_at(i)->file == file)
            return false;
    return true;
}

size_t print_unregistered_files(void) {
    size_t count = 0;
    const kernel_file *file;
    for (size_t i = 0; (file = loaded_file_at(i)); i++)
        if (is_unregistered(file)) {
            printf("FAIL %s\n", problem_text(file).s);
            count++;
        }
    return count;
}
