/* Names the kernels of loaded files, and registers them. They last as long as the program.
 *
 * A single file behaves as it would in the tree. Among several, as in a class, all are the user's, and those
 * without a name of their own, or with one that is taken, go by their path. */
#include "load/load.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "load/build.h"
#include "load/defines.h"
#include "load/entries.h"
#include "load/script.h"
#include "platform/sandbox.h"
#include <ctype.h>
#include <stdlib.h>
#include <sys/resource.h>

static kernel_file *files;
static size_t file_count;
static const load_options *given;

static kernel_file *file_among(bool left_out, size_t index) {
    for (kernel_file *file = files; file < files + file_count; file++)
        if (file->is_left_out == left_out && index-- == 0)
            return file;
    return NULL;
}

const kernel_file *loaded_file_at(size_t index) {
    return file_among(false, index);
}

const kernel_file *left_out_at(size_t index) {
    return file_among(true, index);
}

/* Whether all rows come from one file. */
static bool is_one_file(void) {
    for (const kernel_file *file = files; file < files + file_count; file++)
        if (!file->is_left_out && !same(file->path, loaded_file_at(0)->path))
            return false;
    return true;
}

/* The path, less the folders that all the files share. */
static char *short_path(const kernel_file *file) {
    size_t shared = strlen(file->path);
    for (size_t i = 0; i < file_count; i++)
        while (!files[i].is_left_out && strncmp(files[i].path, file->path, shared) != 0)
            shared--;
    while (shared && (file->path[shared - 1] != '/' || !file->path[shared]))
        shared--;
    char *name = new_text("%s", file->path + shared);
    for (char *c = name; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    return name;
}

static bool has_several_values(void) {
    bool any = false;
    for (size_t i = 0; i < given->defines.count; i++)
        any = any || strchr(given->defines.items[i], ',');
    return any;
}

/* Whatever of the file's path, the kernel's own name and the build it takes to tell it from others. */
static char *full_name(const kernel_file *file, bool with_path, const char *own_name) {
    char *path = with_path ? short_path(file) : new_text("%s", "");
    text build = text_of("%s", file->cc && given->compilers.count > 1 ? file->cc : "");
    if (file->cflags && given->flag_sets.count > 1)
        text_join(&build, " ", file->cflags);
    if (file->setting && has_several_values())
        text_join(&build, " ", file->setting);
    char *name = new_text("%s%s%s%s%s", path, with_path && own_name ? ":" : "", own_name ? own_name : "",
                          build.s[0] ? " " : "", build.s);
    free(path);
    return name;
}

static char *about_coursework(const kernel_file *file) {
    if (!file->function)
        return NULL;
    return new_text("The function %s of %s%s%s.%s", file->function, file->path,
                    build_text(file).s[0] ? ", built with " : "", build_text(file).s,
                    file->uses_openmp ? " It uses OpenMP." : "");
}

static variant declare_coursework(kernel_file *file, const load_options *o) {
    const char *language = language_of(file->path);
    isalab_variant *d = APPEND(file->declarations, file->count);
    *d = (isalab_variant){o->workload->name,
                          type_names[o->type],
                          file->path,
                          "",
                          language,
                          .about = about_coursework(file),
                          .abi = same(language, "asm") ? o->abi->name : NULL,
                          .source = file->path};
    variant v;
    variant_resolve(&v, d, file->isa, &(error){0});
    v.order = file->order;
    v.launch = file->launch;
    v.block = is_host_function(v.launch.form) ? 0 : v.block;
    v.file = file;
    return v;
}

static bool has_siblings(const kernel_file *file) {
    for (const kernel_file *other = files; other < files + file_count; other++)
        if (!other->is_left_out && other->path == file->path && other->function &&
            !same(other->function, file->function))
            return true;
    return false;
}

/* A kernel is named only once it is known which others there are. */
static void add_coursework(variant *v) {
    kernel_file *file = v->file;
    const char *function = file->function;
    const bool keeps_name = function && is_one_file() && !variant_named(v->workload, v->type, function);
    v->name = file->declarations->name =
        full_name(file, !keeps_name, keeps_name || (function && has_siblings(file)) ? function : NULL);
    registry_add(v, &file->problem);
}

static bool is_taken(const variant *v) {
    const isalab_variant *d = v->declared;
    for (const kernel_file *other = files; other < files + file_count; other++)
        for (const isalab_variant *o = other->declarations; o < other->declarations + other->count; o++)
            if (!same(other->path, v->file->path) && same(o->name, d->name) && same(o->workload, d->workload))
                return true;
    return variant_named(v->workload, v->type, v->name) != NULL;
}

/* A file of the tree may be loaded too, to try an edit without a build. */
static bool is_also_built_in(const variant *v) {
    const variant *twin = variant_named(v->workload, v->type, v->name);
    return twin && same(twin->declared->source, v->file->path);
}

static bool has_one_name(const kernel_file *file) {
    for (size_t i = 1; i < file->count; i++)
        if (!same(file->declarations[i].name, file->declarations[0].name))
            return false;
    return true;
}

static void add_declared(kernel_file *file) {
    for (size_t i = 0; i < file->count && !is_broken(file); i++) {
        variant v;
        variant_resolve(&v, &file->declarations[i], file->isa, &file->problem);
        v.file = file;
        bool is_among_others = !is_one_file() || given->is_graded;
        /* Only the user's rows are ranked. The last role would spare it most checks. */
        if (is_among_others || (file->setting && has_several_values()) || v.role == ROLE_INEXACT)
            v.role = ROLE_USER;
        bool needs_path = is_among_others ? is_taken(&v) : is_also_built_in(&v);
        char *name = full_name(file, needs_path, needs_path && has_one_name(file) ? NULL : v.name);
        v.name = name;
        if (!registry_add(&v, &file->problem))
            free(name);
    }
}

void load_files(const load_options *options, settler s) {
    struct rlimit open_files; /* each object and each library holds one */
    getrlimit(RLIMIT_NOFILE, &open_files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){open_files.rlim_max, open_files.rlim_max});

    given = options;
    sandbox.is_on = !options->unconfined;
    sandbox.is_strict = sandbox.is_strict || may_be_a_class(options);
    if (options->include)
        add_word(&sandbox.readable, options->include);
    files = make_entries(options, &file_count);
    variant *coursework = allocate(file_count + 1, sizeof *coursework);
    for (size_t i = 0; i < file_count; i++) {
        if (files[i].count || files[i].is_left_out || !options->workload)
            continue;
        coursework[i] = declare_coursework(&files[i], options);
        if (s.settle && !is_broken(&files[i]))
            s.settle(&coursework[i], s.context);
    }
    for (size_t i = 0; i < file_count; i++)
        if (!coursework[i].file)
            add_declared(&files[i]);
        else if (!files[i].is_left_out)
            add_coursework(&coursework[i]);
    free(coursework);
}

bool loaded_as_asked(error *e) {
    return !given || each_macro_mattered(given, files, file_count, e);
}

char *load_summary(const load_options *o) {
    uint32_t checksum = 0;
    for (const kernel_file *file = files; file < files + file_count; file++)
        checksum = hash_bytes(checksum + file->checksum, file->path, strlen(file->path));
    text summary = text_of("%zu %s with checksum %08x", o->paths.count,
                           o->paths.count == 1 ? "file" : "files", checksum);
    for (size_t i = 0; i < o->compilers.count; i++)
        text_append(&summary, ", --cc '%s'", o->compilers.items[i]);
    for (size_t i = 0; i < o->flag_sets.count; i++)
        text_append(&summary, ", --cflags '%s'", o->flag_sets.items[i]);
    for (size_t i = 0; i < o->defines.count; i++)
        text_append(&summary, ", -D %s", o->defines.items[i]);
    if (is_emulated(o->isa))
        text_append(&summary, ", --isa %s", o->isa->name);
    if (o->workload)
        text_append(&summary, ", as %s:%s:%s, %s, arguments %s", o->workload->name, type_names[o->type],
                    o->function ? o->function : "*", o->abi->name, order_text(&o->order, o->workload).s);
    if (o->launch)
        text_append(&summary, ", --launch '%s'", o->launch);
    return new_text("%s", summary.s);
}
