/* The command new: a copy of kit/templates/WORKLOAD.ENDING, with the user's name for the variant in it, or
 * for a reference that has no template a file from starter.h. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "cli/starter.h"
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define PLACEHOLDER "your_name"
enum { LONGEST_NAME = 40 };

/* A language's folder in the tree has its name. */
static const char *ending_of(const char *language, const instruction_set *arch) {
    return same(language, "asm")    ? arch->assembly
           : same(language, "c")    ? ".c"
           : same(language, "cuda") ? ".cu"
                                    : NULL;
}

/* -1 if --form names none. */
static int form_of(const options *o) {
    static const char *const NAMES[] = {[A_LAUNCHER] = "launcher",
                                        [A_BARE_KERNEL] = "kernel",
                                        [ON_DEVICE_POINTERS] = "device",
                                        [ON_HOST_POINTERS] = "host"};
    int form = o->form ? ON_HOST_POINTERS : A_LAUNCHER;
    while (o->form && form >= 0 && !same(o->form, NAMES[form]))
        form--;
    return form;
}

static bool name_is_free(const workload *w, const char *name, error *e) {
    bool is_word = name[0] && !isdigit((unsigned char)name[0]) && strlen(name) <= LONGEST_NAME;
    for (const char *c = name; *c; c++)
        is_word = is_word && (isalnum((unsigned char)*c) || *c == '_');
    if (!is_word)
        return BAD_INPUT(e,
                         "'%s' cannot name a variant; use up to %d letters, digits and underscores, and no "
                         "digit first",
                         name, LONGEST_NAME);
    for (element_type type = I32; type < TYPE_COUNT; type++)
        if (variant_named(w, type, name))
            return BAD_INPUT(e, "%s already has a variant '%s', in %s; choose another name", w->name, name,
                             variant_named(w, type, name)->declared->source);
    return true;
}

static bool write_copy(const char *template, const char *name, const char *path, error *e) {
    FILE *out = fopen(path, "wxe");
    if (!out)
        return errno == EEXIST ? BAD_INPUT(e, "%s already exists; choose another name", path)
                               : FAILED(e, "cannot write %s: %s", path, strerror(errno));
    for (const char *next; (next = strstr(template, PLACEHOLDER)); template = next + strlen(PLACEHOLDER))
        fprintf(out, "%.*s%s", (int)(next - template), template, name);
    fputs(template, out);
    if (fclose(out) == 0)
        return true;
    error_set(e, EXIT_FAILED, "cannot write %s: %s", path, strerror(errno));
    unlink(path);
    return false;
}

static void print_next_steps(const options *o, const char *path, bool is_right, bool in_tree) {
    const char *given = o->load.reference.given;
    printf("Wrote %s. %s, and then\n", path,
           is_right ? "It is right as it stands: change it" : "Fill in its function");
    for (int step = 0; step < 2 && !in_tree; step++) {
        putchar(' ');
        write_shell_word(stdout, program_invocation_name);
        printf(" %s", !step ? "check" : is_emulated(o->load.isa) ? "explain" : "run");
        if (is_emulated(o->load.isa))
            printf(" --isa %s", o->load.isa->name);
        fputs(given ? " --reference" : "", stdout);
        if (given)
            write_shell_word(stdout, given);
        if (!given && form_of(o) != A_LAUNCHER)
            printf(" --as %s:%s", o->workload, type_names[first_type(workload_named(o->workload))]);
        printf(" --load %s%s\n", path,
               given && o->load.abi != o->load.isa->conventions ? text_of(" --abi %s", o->load.abi->name).s
                                                                : "");
    }
    if (in_tree)
        printf("  make && build/isalab check --variant %s\n  make quick VARIANTS=%s\n", o->name, o->name);
}

/* The name of a file in kit/templates/. Those in assembly are for one instruction set. */
static text template_name(const options *o, const workload *w, const char *ending) {
    return text_of("kit/templates/%s%s%s%s", w->name, same(ending, ".S") ? "_" : "",
                   same(ending, ".S") ? o->load.isa->name : "", ending);
}

/* NULL if there is none. A template is for the built-in workload of its name, in Linux's convention. */
static char *read_template(const options *o, const workload *w, const char *ending) {
    return o->load.reference.given || form_of(o) != A_LAUNCHER || o->load.abi != o->load.isa->conventions
               ? NULL
               : read_file(program_folder(), template_name(o, w, ending).s, NULL);
}

static char *make_starter(const options *o, const workload *w, const char *language) {
    char *contents = NULL;
    size_t length;
    FILE *out = open_memstream(&contents, &length);
    write_starter(out,
                  &(variant){.name = o->name,
                             w,
                             o->load.workload ? o->load.type : first_type(w),
                             .isa = o->load.isa,
                             .abi = o->load.abi,
                             .launch.form = (gpu_form)form_of(o)},
                  language);
    fclose(out);
    return contents;
}

bool command_new(const options *o, error *e) {
    const workload *w = workload_named(o->workload);
    const char *language = o->language ? o->language
                           : o->form   ? "cuda"
                                       : "asm",
               *ending = ending_of(language, o->load.isa);
    if (!w)
        return BAD_INPUT(e, "there is no workload '%s'; choose from %s", o->workload, workload_names().s);
    if (!ending)
        return BAD_INPUT(e, "--lang '%s': expected asm, c or cuda", language);
    if (form_of(o) < 0 || (o->form && !same(language, "cuda")))
        return BAD_INPUT(e, "--form '%s': expected kernel, device, host or launcher, with --lang cuda",
                         o->form);
    if (!name_is_free(w, o->name, e))
        return false;
    if (o->load.abi != o->load.isa->conventions && !same(language, "asm"))
        return BAD_INPUT(e, "--abi is for assembly; C is always compiled for this system");
    if (!workload_open(w, e))
        return false;
    char *template = read_template(o, w, ending);
    bool is_right = template != NULL, in_tree = is_in_source_tree() && !o->load.reference.given &&
                                                !is_emulated(o->load.isa) && form_of(o) == A_LAUNCHER;
    if (form_of(o) != A_LAUNCHER && !w->declaration)
        return BAD_INPUT(e, "%s has a starting file only with --form launcher", w->name);
    if (!template && !w->declaration)
        return BAD_INPUT(e, "%s has no starting file in %s%s: there is no %s for it", w->name, language,
                         o->load.abi == o->load.isa->conventions ? "" : " with that --abi",
                         template_name(o, w, ending).s);
    template = template ? template : make_starter(o, w, language);

    text path = text_of("%s%s%s_%s%s", in_tree ? language : "", in_tree ? "/" : "", w->name, o->name, ending);
    bool ok = write_copy(template, o->name, path.s, e);
    if (ok)
        print_next_steps(o, path.s, is_right, in_tree);
    free(template);
    return ok;
}
