#include "load/build.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "load/source.h"
#include "platform/worker.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SECONDS_TO_BUILD = 300, LARGEST_GRADED_MIB = 1 };

typedef struct {
    const char *ending, *kind, *language; /* `kind` is for kit/build-kernel */
} source_kind;

static const source_kind *kind_of(const char *path) {
    static const source_kind kinds[] = {
#ifdef __x86_64__
        {".asm", "nasm", "asm"},
#endif
        {".s", "gas", "asm"},    {".o", "object", "asm"}, {".obj", "object", "asm"}, {".c", "c", "c"},
        {".cpp", "c++", "c"},    {".cc", "c++", "c"},     {".cxx", "c++", "c"},      {".cu", "cuda", "cuda"}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(kinds); i++)
        if (strcasecmp(ending, kinds[i].ending) == 0)
            return &kinds[i];
    return NULL;
}

const char *language_of(const char *path) {
    return kind_of(path) ? kind_of(path)->language : "";
}

bool is_object_file(const char *path) {
    return kind_of(path) && same(kind_of(path)->kind, "object");
}

static bool is_source(const char *path, const load_options *options, error *e) {
    struct stat facts = {0};
    if (options->is_graded && stat(path, &facts) == 0 && facts.st_size > LARGEST_GRADED_MIB << 20)
        return BAD_INPUT(e, "has %s, and at most %d MiB is taken", bytes_text((double)facts.st_size).s,
                         LARGEST_GRADED_MIB);
    return is_readable(path, e) && (kind_of(path) || BAD_INPUT(e, "is not a " SOURCE_ENDINGS " file")) &&
           (is_object_file(path) || is_text_file(path, e));
}

/* It lives in shared memory. */
typedef struct {
    const kernel_file *file;
    const load_options *options;
    char *folder; /* where the user is */
    int symbols;
    bool built;
    text first_error;
} build_job;

static void run_the_script(void *argument) {
    build_job *job = argument;
    const kernel_file *file = job->file;
    const reference_file *reference = &job->options->reference;
    worker_calling(NO_SUSPECT, SECONDS_TO_BUILD);
    if (chdir(job->folder) != 0)
        worker_abandon("could not enter the current folder");
    setenv("LOADED_CC", file->cc ? file->cc : "", 1);
    setenv("LOADED_CFLAGS", file->cflags ? file->cflags : "", 1);
    char *script = new_text("%s/kit/build-kernel", program_folder());
    char *messages = program_output(
        (const char *[]){script, file->path, kind_of(file->path)->kind, memory_path(file->library).s,
                         memory_path(job->symbols).s, job->options->workload ? "yes" : "",
                         reference->given ? reference->workload->name : NULL,
                         memory_path(reference->header).s, NULL},
        &job->built);
    fputs(messages, stderr);
    job->first_error = text_of("%s", first_error(messages));
    free(messages);
    free(script);
}

/* In a worker, which is confined. */
static bool compile(kernel_file *file, int symbols, const load_options *options, text *complaint) {
    build_job *job = shared_allocate(sizeof *job);
    file->library = memory_file();
    *job = (build_job){file, options, getcwd(NULL, 0), .symbols = symbols};
    char *folder = job->folder;
    worker_end end = worker_run(run_the_script, job, NULL);
    bool ok = end.finished ? job->built || FAILED(&file->problem, "did not build: %s", job->first_error.s)
                           : FAILED(&file->problem, "did not build: the worker %s", end.why.s);
    *complaint = job->first_error;
    free(folder);
    shared_free(job, sizeof *job);
    return ok;
}

static bool read_first_line(kernel_file *file, const char *line, text complaint) {
    if (!line || sscanf(line, "checksum %x", &file->checksum) != 1)
        return FAILED(&file->problem, "has symbols that cannot be read");
    file->uses_openmp = strstr(line, " openmp");
    if (strstr(line, " partial"))
        file->warning =
            text_of("a function that takes an array did not build, and was left out: %s", complaint.s);
    if (strstr(line, " unfenced"))
        text_join(&file->warning, "; ",
                  "non-temporal stores with no sfence, which another core may see late");
    return true;
}

symbol *build_file(kernel_file *file, const load_options *options, size_t *count) {
    int symbols = memory_file();
    text complaint = {""};
    bool ok = is_source(file->path, options, &file->problem) && compile(file, symbols, options, &complaint) &&
              describe_file(file);
    char *lines = read_stream(fdopen(symbols, "r"), NULL), *rest = lines;
    symbol *functions = NULL;
    *count = 0;
    ok = ok && read_first_line(file, strsep(&rest, "\n"), complaint);
    if (ok && !file->count && options->workload)
        functions = find_functions(rest, options, count, &file->problem);
    else if (ok && !file->count)
        error_set(&file->problem, EXIT_USAGE,
                  "has no VARIANT line; say what it is with --as WORKLOAD:TYPE, as in --as %s:i32",
                  workload_at(0)->name);
    file->has_no_kernel = ok && !file->count && !functions;
    free(lines);
    return functions;
}
