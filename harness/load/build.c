/* Runs kit/compile-file and kit/link-objects in workers, and reads what they made. */
#include "load/build.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "load/script.h"
#include "load/source.h"
#include "platform/sandbox.h"
#include "platform/worker.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *endings, *kind, *language; /* `kind` is for kit/compile-file */
    const char *trial;                     /* the ending of its file in kit/trial/ */
} source_kind;

static const source_kind *kind_of(const char *path) {
    static const source_kind kinds[] = {{"*.asm,*.nasm", "nasm", "asm", "asm"},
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

const instruction_set *isa_of_file(const char *path, const load_options *options) {
    return options->isa && !same(language_of(path), "cuda") ? options->isa : host_isa();
}

bool is_for_nasm(const char *path, const load_options *options) {
    return same(kind_of(path)->kind, "nasm") && same(isa_of_file(path, options)->assembly, ".asm");
}

/* Courses on other instruction sets call their files .asm too. */
static const source_kind *kind_for_its_isa(const char *path, const load_options *options) {
    return same(kind_of(path)->kind, "nasm") && !is_for_nasm(path, options) ? kind_of(".s") : kind_of(path);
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

typedef struct {
    script_job script;
    const unit *unit;
    const char *wanted;
    int notes, symbols;
} compile_job;

/* For kit/launch.cuh: --launch as a function. Its three parts are C, in which the file's own macros count. */
static void write_given_launch(FILE *out, const load_options *o) {
    static const char *const STATEMENTS[] = {"isalab_grid = dim3", "isalab_block = dim3", "isalab_shared = "};
    fputs("static bool isalab_given_launch(const size_t *isalab_dimensions, dim3 &isalab_grid, dim3 "
          "&isalab_block,\n"
          "    size_t &isalab_shared) {\n",
          out);
    for (size_t d = 0; o->launch && launch_variable(o->workload, d); d++) {
        const char *name = launch_variable(o->workload, d);
        fprintf(out, "#undef %s\n[[maybe_unused]] const long %s = isalab_dimensions[%zu];\n", name, name, d);
    }
    const char *part = o->launch;
    for (size_t k = 0; part && k < COUNT_OF(STATEMENTS); k++) {
        const int length = (int)strcspn(part, ";");
        fprintf(out, "#line 1 \"--launch\"\n%s(%.*s);\n", STATEMENTS[k], length, part);
        part += length + (part[length] == ';');
        if (k == 1 && !part[strspn(part, " ")])
            fputs("isalab_shared = 0;\n", out), part = NULL;
    }
    fprintf(out, "return %d;\n}\n", o->launch != NULL);
}

/* Gives kit/compile-file the headers that it cannot find by itself. */
static void prepare_folder(script_job *job, const char *source) {
    const load_options *o = job->options;
    const char *work = job->work;
    header_places places = {o->project, o->course};
    if (!o->is_graded) {
        places.own = (word_list){0};
        for (size_t i = 0; i < o->paths.count; i++)
            if (is_header(o->paths.items[i]))
                append_owned(&places.own, new_text("%s", o->paths.items[i]));
        add_files_near(&places.own, source);
    }
    word_list found = find_headers(source, &places, work);
    for (size_t i = 0; i < found.count; i++)
        append_owned(&job->readable, new_text("%s", found.items[i]));
    free(found.items);
    if (!o->is_graded)
        word_list_free(&places.own);
    char *header = new_text("%s/generated/isalab/%s.h", work, o->workload ? o->workload->name : "");
    char *launch = new_text("%s/generated/isalab_given_launch.h", work);
    FILE *out = make_folders_for(header, &(error){0}) ? fopen(launch, "we") : NULL;
    if (out)
        write_given_launch(out, o);
    if (!out || fclose(out) != 0 ||
        (o->reference.given && symlink(pass_file(job, o->reference.header).s, header) != 0))
        worker_give_up(text_of("could not write in TMPDIR (%s)", strerror(errno)).s);
    free(launch);
    free(header);
}

static void compile_in_worker(script_job *script) {
    const compile_job *job = (compile_job *)script;
    const unit *u = job->unit;
    prepare_folder(script, u->path);
    keep_from_classmates(script, u->path);
    append_owned(&script->variables, new_text("LOADED_CFLAGS=%s", u->cflags ? u->cflags : ""));
    append_owned(&script->variables, new_text("SETTING=%s", u->setting ? u->setting : ""));
    append_owned(&script->variables, new_text("COURSEWORK=%s", script->options->workload ? "yes" : ""));
    append_owned(&script->variables, new_text("GRADED=%s", script->options->is_graded ? "yes" : ""));
    append_owned(&script->variables, new_text("WANTED=%s", job->wanted));
    const text object = pass_file(script, u->object), declared = pass_file(script, memory_file());
    run_script(script, "compile-file",
               (const char *[]){NULL, u->path, kind_for_its_isa(u->path, script->options)->kind, script->work,
                                object.s, declared.s, pass_file(script, job->notes).s, NULL});
    symbol_table table = read_symbols(object.s, declared.s);
    send_symbols(&table, fopen(inherited_path(job->symbols).s, "we"));
    free(table.symbols);
    free(table.uses);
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
    u->differs_by_gpu = strstr(words, " by_gpu ");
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
    *job = (compile_job){{options, u->cc, .isa = isa_of_file(u->path, options)}, u, wanted, notes, symbols};
    const bool built = run_in_a_worker(compile_in_worker, &job->script, &u->problem);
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
    bool is_for_simulator;
    uintptr_t addresses[];
} link_job;

/* A file with a main of its own may call functions from files that were not handed in, and then no name is
 * looked up until it is needed. */
static char *link_flags(const link_job *job) {
    word_list flags = {0};
    bool has_main = false;
    for (size_t i = 0; i < job->count; i++)
        has_main = has_main || job->units[i]->has_main;
    add_word(&flags, has_main ? "-Wl,-z,lazy" : "-Wl,-z,now");
    for (size_t i = 0; i < job->count; i++)
        add_word(&flags, job->units[i]->link_flags);
    char *joined = joined_words(&flags, " ");
    free(flags.items);
    return joined;
}

static void link_in_worker(script_job *script) {
    link_job *job = (link_job *)script;
    const text library = pass_file(script, job->library);
    word_list words = {0};
    *APPEND(words.items, words.count) = NULL;
    append_owned(&words, new_text("%s", library.s));
    append_owned(&words, link_flags(job));
    append_owned(&words, new_text("%s", job->wrapped));
    for (size_t i = 0; i < job->count; i++) {
        append_owned(&words, new_text("%s", kind_for_its_isa(job->units[i]->path, script->options)->kind));
        append_owned(&words, new_text("%s", pass_file(script, job->units[i]->object).s));
    }
    *APPEND(words.items, words.count) = NULL;
    append_owned(&script->variables, new_text("SIMULATED=%s", job->is_for_simulator ? "yes" : ""));
    run_script(&job->script, "link-objects", words.items);
    words.items[0] = NULL;
    word_list_free(&words);
    for (size_t i = 0; i < job->link_names->count; i++)
        job->addresses[i] = address_in_library(library.s, job->link_names->items[i]);
}

static bool has_cuda(const unit *const units[], size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any = any || same(language_of(units[i]->path), "cuda");
    return any;
}

void link_units(kernel_file *file, const unit *const units[], size_t count, const char *wrapped,
                const load_options *options, const word_list *link_names, function_addresses addresses[]) {
    const size_t bytes = sizeof(link_job) + link_names->count * sizeof(uintptr_t);
    link_job *job = shared_allocate(bytes);
    file->isa = isa_of_file(file->path, options);
    for (int simulated = 0; simulated <= has_cuda(units, count) && !is_broken(file); simulated++) {
        const int library = (simulated ? &file->simulated : &file->real)->library = memory_file();
        *job = (link_job){
            {options, file->cc, .isa = file->isa}, library, units, count, wrapped, link_names, simulated};
        run_in_a_worker(link_in_worker, &job->script, &file->problem);
        fchmod(library, S_IRUSR | S_IRGRP | S_IROTH);
        for (size_t i = 0; i < link_names->count; i++)
            *(simulated ? &addresses[i].simulated : &addresses[i].real) = job->addresses[i];
    }
    if (!is_broken(file))
        describe_file(file);
    shared_free(job, bytes);
}

bool tools_work_for(const char *path, const load_options *options, text *why) {
    char *trial = new_text("%s/kit/trial/trial.%s", program_folder(), kind_for_its_isa(path, options)->trial);
    const bool is_c = same(language_of(path), "c");
    const load_options plain = {.isa = options->isa, .is_graded = options->is_graded};
    unit u = {trial, .cc = is_c && options->compilers.count ? options->compilers.items[0] : NULL};
    compile_unit(&u, &plain, "");
    kernel_file file = {trial, u.problem, .cc = u.cc};
    if (!is_broken(&file)) {
        link_units(&file, (const unit *[]){&u}, 1, "", &plain, &(word_list){0}, &(function_addresses){0});
        close(file.real.library);
        if (file.simulated.library)
            close(file.simulated.library);
    }
    *why = text_of("a trial file %s", file.problem.text);
    if (u.object)
        close(u.object);
    free(u.table.symbols);
    free(u.table.uses);
    free(u.link_flags);
    free(u.inner);
    free(trial);
    return !is_broken(&file);
}
