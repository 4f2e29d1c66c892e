/* Runs kit/compile-file and kit/link-objects in workers, and reads what they made. */
#include "load/build.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "load/source.h"
#include "platform/worker.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SECONDS_TO_BUILD = 300 };

typedef struct {
    const char *endings, *kind, *language; /* `kind` is for kit/compile-file */
    const char *trial;                     /* the ending of its file in kit/trial/ */
} source_kind;

static const source_kind *kind_of(const char *path) {
    static const source_kind kinds[] = {
#ifdef __x86_64__
        {"*.asm,*.nasm", "nasm", "asm", "asm"},
#endif
        {"*.s", "gas", "asm", "S"},
        {"*.o,*.obj", "object", "asm", "c"},
        {"*.c", "c", "c", "c"},
        {"*.cpp,*.cc,*.cxx", "c++", "c", "cpp"},
        {"*.cu", "cuda", "cuda", "cu"},
        {"*.h,*.hpp,*.hh,*.cuh,*.inc", "header", "", "c"},
        {"*", "", "", "c"}};
    const source_kind *found = kinds;
    while (!list_matches_any_case(found->endings, path))
        found++;
    return found;
}

const char *language_of(const char *path) {
    return kind_of(path)->language;
}

bool is_object_file(const char *path) {
    return same(kind_of(path)->kind, "object");
}

bool is_header(const char *path) {
    return same(kind_of(path)->kind, "header");
}

static bool is_source(const char *path, const load_options *options, error *e) {
    struct stat facts = {0};
    if (options->is_graded && stat(path, &facts) == 0 && facts.st_size > LARGEST_GRADED_MIB << 20)
        return BAD_INPUT(e, "is too large: at most %d MiB is taken", LARGEST_GRADED_MIB);
    return is_readable(path, e) &&
           (*kind_of(path)->kind || BAD_INPUT(e, "is not a " SOURCE_ENDINGS " file")) &&
           (is_object_file(path) || is_text_file(path, e));
}

/* A source can put any variable into an error message, which a student then reads. So a student's compilers
 * keep only those by which they find their own parts. */
static void clear_environment(void) {
    static const char KEPT[] = "PATH=*,TMPDIR=*,*LIBRARY_PATH=*,CPATH=*,C*_INCLUDE_PATH=*,NVCC_*";
    word_list kept = {0};
    for (char **variable = environ; *variable; variable++)
        if (list_matches(KEPT, *variable))
            add_word(&kept, *variable);
    static char **variables;
    variables = allocate(kept.count + 1, sizeof *variables);
    for (size_t i = 0; i < kept.count; i++)
        variables[i] = new_text("%s", kept.items[i]);
    environ = variables;
    free(kept.items);
}

/* The start of each job, which lives in shared memory. */
typedef struct {
    const load_options *options;
    const char *cc;
    char *folder; /* where the user is */
    bool succeeded;
    text first_error;
} script_job;

static void enter(const script_job *job) {
    worker_calling(NO_SUSPECT, SECONDS_TO_BUILD);
    if (chdir(job->folder) != 0)
        worker_abandon("could not enter the current folder");
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (job->options->is_graded)
        clear_environment();
    setenv("LOADED_CC", job->cc ? job->cc : "", 1);
}

static void run_script(script_job *job, const char *name, const char *words[]) {
    char *script = new_text("%s/kit/%s", program_folder(), name);
    words[0] = script;
    char *messages = program_output(words, &job->succeeded);
    fputs(messages, stderr);
    job->first_error = text_of("%s", first_error(messages));
    free(messages);
    free(script);
}

static bool run_job(void (*work)(void *), script_job *job, error *e) {
    char *folder = job->folder = getcwd(NULL, 0);
    const worker_end end = worker_run(work, job, NULL);
    free(folder);
    return end.finished ? job->succeeded || FAILED(e, "did not build: %s", job->first_error.s)
                        : FAILED(e, "did not build: the worker %s", end.why.s);
}

typedef struct {
    script_job script;
    const unit *unit;
    const char *wanted;
    int notes, symbols;
} compile_job;

/* Gives kit/compile-file the headers that it cannot find by itself. */
static void prepare_folder(const char *work, const char *source, const load_options *o) {
    header_places places = {o->project, o->course};
    if (!o->is_graded) {
        places.own = (word_list){0};
        for (size_t i = 0; i < o->paths.count; i++)
            if (is_header(o->paths.items[i]))
                append_owned(&places.own, new_text("%s", o->paths.items[i]));
        add_files_near(&places.own, source);
    }
    free(find_headers(source, &places, work).items);
    if (!o->is_graded)
        word_list_free(&places.own);
    char *header = new_text("%s/generated/isalab/%s.h", work, o->workload ? o->workload->name : "");
    if (o->reference.given &&
        (!make_folders_for(header, &(error){0}) || symlink(memory_path(o->reference.header).s, header) != 0))
        worker_abandon(text_of("could not write in TMPDIR (%s)", strerror(errno)).s);
    free(header);
}

static void compile_in_worker(void *argument) {
    compile_job *job = argument;
    const unit *u = job->unit;
    enter(&job->script);
    char *work = make_temporary_folder();
    if (!work)
        worker_abandon(text_of("could not make a folder in TMPDIR (%s)", strerror(errno)).s);
    prepare_folder(work, u->path, job->script.options);
    setenv("LOADED_CFLAGS", u->cflags ? u->cflags : "", 1);
    setenv("COURSEWORK", job->script.options->workload ? "yes" : "", 1);
    setenv("WANTED", job->wanted, 1);
    const text object = memory_path(u->object), declared = memory_path(memory_file());
    run_script(&job->script, "compile-file",
               (const char *[]){NULL, u->path, kind_of(u->path)->kind, work, object.s, declared.s,
                                memory_path(job->notes).s, NULL});
    symbol_table table = read_symbols(object.s, declared.s);
    send_symbols(&table, fopen(memory_path(job->symbols).s, "we"));
    free(table.symbols);
    free(table.uses);
    free(work);
}

static char *next_line(char **rest) {
    const char *line = strsep(rest, "\n");
    return new_text(" %s ", line ? line : "");
}

static void read_notes(unit *u, char *notes) {
    char *words = next_line(&notes);
    u->checksum = (uint32_t)strtoul(words, NULL, 10);
    u->has_main = strstr(words, " main ") || defined_symbol(&u->table, "main");
    u->is_partial = strstr(words, " partial ");
    u->has_wide_registers = strstr(words, " wide ");
    u->is_unfenced = strstr(words, " unfenced ");
    u->link_flags = next_line(&notes);
    u->inner = next_line(&notes);
    u->complaint = text_of("%s", notes ? strsep(&notes, "\n") : "");
    free(words);
}

void compile_unit(unit *u, const load_options *options, const char *wanted) {
    if (!is_source(u->path, options, &u->problem))
        return;
    compile_job *job = shared_allocate(sizeof *job);
    const int notes = memory_file(), symbols = memory_file();
    u->object = memory_file();
    *job = (compile_job){{options, .cc = u->cc}, u, wanted, notes, symbols};
    const bool built = run_job(compile_in_worker, &job->script, &u->problem);
    char *lines = read_stream(fdopen(notes, "r"), NULL);
    if (built) {
        u->table = receive_symbols(fdopen(symbols, "r"));
        read_notes(u, lines);
    } else {
        close(symbols);
    }
    free(lines);
    shared_free(job, sizeof *job);
}

typedef struct {
    script_job script;
    int library;
    const unit *const *units;
    size_t count;
    const char *wrapped;
    const word_list *link_names;
    uintptr_t addresses[];
} link_job;

/* A file with a main of its own may call functions from files that were not handed in, and then no name is
 * looked up until it is needed. */
static char *link_flags(const link_job *job) {
    word_list flags = {0};
    bool has_main = false;
    for (size_t i = 0; i < job->count; i++) {
        add_word(&flags, job->units[i]->link_flags);
        has_main = has_main || job->units[i]->has_main;
    }
    add_word(&flags, has_main ? "-Wl,-z,lazy" : "-Wl,-z,now");
    char *joined = joined_words(&flags, " ");
    free(flags.items);
    return joined;
}

static void link_in_worker(void *argument) {
    link_job *job = argument;
    const text library = memory_path(job->library);
    word_list words = {0};
    enter(&job->script);
    *APPEND(words.items, words.count) = NULL;
    append_owned(&words, new_text("%s", library.s));
    append_owned(&words, link_flags(job));
    append_owned(&words, new_text("%s", job->wrapped));
    for (size_t i = 0; i < job->count; i++) {
        append_owned(&words, new_text("%s", kind_of(job->units[i]->path)->kind));
        append_owned(&words, new_text("%s", memory_path(job->units[i]->object).s));
    }
    *APPEND(words.items, words.count) = NULL;
    run_script(&job->script, "link-objects", words.items);
    words.items[0] = NULL;
    word_list_free(&words);
    for (size_t i = 0; i < job->link_names->count; i++)
        job->addresses[i] = address_in_library(library.s, job->link_names->items[i]);
}

void link_units(kernel_file *file, const unit *const units[], size_t count, const char *wrapped,
                const load_options *options, const word_list *link_names, uintptr_t addresses[]) {
    const size_t bytes = sizeof(link_job) + link_names->count * sizeof *addresses;
    link_job *job = shared_allocate(bytes);
    file->library = memory_file();
    *job = (link_job){{options, .cc = file->cc}, file->library, units, count, wrapped, link_names};
    if (run_job(link_in_worker, &job->script, &file->problem))
        describe_file(file);
    for (size_t i = 0; i < link_names->count; i++)
        addresses[i] = job->addresses[i];
    shared_free(job, bytes);
}

bool tools_work_for(const char *path, const load_options *options, text *why) {
    char *trial = new_text("%s/kit/trial/trial.%s", program_folder(), kind_of(path)->trial);
    const bool is_c = same(language_of(path), "c");
    const load_options plain = {.is_graded = options->is_graded};
    unit u = {trial, .cc = is_c && options->compilers.count ? options->compilers.items[0] : NULL};
    compile_unit(&u, &plain, "");
    kernel_file file = {trial, u.problem, .cc = u.cc};
    if (!is_broken(&file)) {
        link_units(&file, (const unit *[]){&u}, 1, "", &plain, &(word_list){0}, &(uintptr_t){0});
        close(file.library);
    }
    *why = text_of("a trial file %.400s", file.problem.text);
    if (u.object)
        close(u.object);
    free(u.table.symbols);
    free(u.table.uses);
    free(u.link_flags);
    free(u.inner);
    free(trial);
    return !is_broken(&file);
}
