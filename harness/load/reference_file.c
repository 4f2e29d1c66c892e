/* Builds a reference with kit/build-reference, and opens it. */
#include "load/reference_file.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/program.h"
#include "load/build.h"
#include "load/source.h"
#include "platform/worker.h"
#include "reference/register.h"
#include "runner/kernels.h"
#include <dlfcn.h>
#include <stdlib.h>

enum { SECONDS_TO_OPEN = 10 };

/* Its errors, and those below, follow the file's name. */
static bool compile(const char *path, const char *function, const char *library, const char *header,
                    error *e) {
    static const char REFUSED[] = "refused: ";
    bool built;
    char *script = new_text("%s/kit/build-reference", program_folder());
    char *messages =
        program_output((const char *[]){script, path, "library", library, header, function, NULL}, &built);
    if (strncmp(messages, REFUSED, strlen(REFUSED)) == 0) {
        error_set(e, EXIT_USAGE, "%.*s", (int)strcspn(messages + strlen(REFUSED), "\n"),
                  messages + strlen(REFUSED));
    } else {
        fputs(messages, stderr);
        text trouble;
        if (!built && !tools_work_for(path, &(load_options){0}, &trouble))
            error_set(e, EXIT_FAILED, "cannot be built, since the compiler does not work here: %s",
                      trouble.s);
        else if (!built)
            error_set(e, is_for_want_of_room(messages) ? EXIT_FAILED : EXIT_USAGE, "did not build: %s",
                      first_error(messages));
    }
    free(messages);
    free(script);
    return built;
}

static void try_opening(void *library) {
    worker_silence();
    worker_calling(THE_REFERENCE, SECONDS_TO_OPEN);
    dlopen(library, RTLD_NOW | RTLD_LOCAL);
}

/* The parent needs the reference's expressions to plan with, so unlike a kernel's file it is opened here too:
 * but only once a worker has survived its constructors. */
static bool open_reference(char *library, error *e) {
    worker_end end = worker_run(try_opening, library, NULL);
    if (!end.finished)
        return BAD_INPUT(e, "did not load: it %s", end.why.s);
    references_forget();
    workloads_forget();
    declarations_forget();
    if (dlopen(library, RTLD_NOW | RTLD_LOCAL))
        return true;
    const char *complaint = dlerror(), *after_path = strstr(complaint, ": ");
    return BAD_INPUT(
        e, "did not load: %s; a reference must be whole in one file, with the headers of what it calls",
        after_path ? after_path + 2 : complaint);
}

static bool build_and_open(reference_file *file, const char *path, const char *function, error *e) {
    const char *ending = strrchr(path, '.');
    if (!is_readable(path, e))
        return false;
    if (!ending || strcasecmp(ending, ".c") != 0)
        return BAD_INPUT(e, "is not a .c file; a reference is written in C");
    if (!is_text_file(path, e))
        return false;
    text library = memory_path(memory_file());
    file->header = memory_file();
    return compile(path, function, library.s, memory_path(file->header).s, e) && open_reference(library.s, e);
}

bool reference_file_load(reference_file *file, const char *include, error *e) {
    char *path = new_text("%s", file->given), *colon = strrchr(path, ':');
    bool names_function = colon && colon[1] && !strpbrk(colon, "./");
    error why;
    if (names_function)
        *colon = '\0';
    file->path = text_of("%s", path);
    setenv("COURSE_HEADERS", include ? include : "", 1);
    bool ok = (build_and_open(file, path, names_function ? colon + 1 : NULL, &why) ||
               (error_set(e, why.status, "%s %s", path, why.text), false)) &&
              references_open(true, e) && workload_open(file->workload = workload_at(0), e);
    char *header = ok ? read_stream(fopen(memory_path(file->header).s, "re"), NULL) : NULL;
    if (header)
        file->summary = text_of("%s of %s, with checksum %08x", file->workload->name, path,
                                hash_bytes(0, header, strlen(header)));
    file->definition = ok ? definition_in(path, file->workload->name) : NULL;
    free(header);
    free(path);
    return ok && (!is_shortened(&file->summary) ||
                  BAD_INPUT(e, "%s has too long a path; run isalab from a folder nearer to it", file->given));
}
