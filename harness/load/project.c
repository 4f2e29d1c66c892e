/* A file is linked only with those whose symbols it uses. So a student's broken file costs no other its
 * verdict, and a class's files, which all use the same names, can be loaded at once. */
#include "load/project.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/hash.h"
#include "load/defines.h"
#include <ctype.h>
#include <stdlib.h>

static bool is_assembly(const unit *u) {
    return same(u->language, "asm");
}

static const char *word_or_none(const word_list *list, size_t index) {
    return list->count ? list->items[index] : NULL;
}

static void add_units(project *p, const char *path, bool is_the_courses) {
    static const word_list none;
    const bool is_c = same(language_of(path), "c");
    const word_list *compilers = is_c ? &p->options->compilers : &none;
    const word_list *flags = is_c ? &p->options->flag_sets : &none;
    const word_list settings = settings_for(path, p->options); /* the units keep its words */
    for (size_t i = 0; i == 0 || i < compilers->count; i++)
        for (size_t k = 0; k == 0 || k < flags->count; k++)
            for (size_t s = 0; s == 0 || s < settings.count; s++)
                *APPEND(p->units, p->count) = (unit){path,
                                                     word_or_none(compilers, i),
                                                     word_or_none(flags, k),
                                                     word_or_none(&settings, s),
                                                     language_of(path),
                                                     .is_the_courses = is_the_courses};
    free(settings.items);
}

static bool is_c_name(const char *name) {
    const char *end = name;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return !*end && end > name && !isdigit((unsigned char)*name);
}

/* The names of the functions of assembly that have no prototype so far. */
static word_list undeclared_functions(const project *p) {
    word_list names = {0};
    for (const unit *u = p->units; u < p->units + p->count && p->options->workload; u++)
        for (const symbol *s = u->table.symbols;
             is_assembly(u) && s < u->table.symbols + u->table.symbol_count; s++)
            if (s->kind == A_FUNCTION && is_c_name(s->name) && !same(s->name, "main") &&
                !is_known(&s->interface) && !declaration_of(p, u, s, &(const unit *){NULL}))
                add_word(&names, s->name);
    return names;
}

/* Those of the names that the file has anywhere in its text, between spaces; for the caller to free. */
static char *names_in(const char *path, const word_list *names) {
    char *contents = names->count ? read_stream(fopen(path, "re"), NULL) : NULL;
    word_list found = {0};
    for (size_t i = 0; contents && i < names->count; i++)
        if (strstr(contents, names->items[i]))
            add_word(&found, names->items[i]);
    char *joined = joined_words(&found, " ");
    free(found.items);
    free(contents);
    return joined;
}

/* A header is compiled only for a prototype that no source has given. */
static void compile_for_prototypes(project *p, bool headers) {
    word_list names = undeclared_functions(p);
    size_t headers_left = 8; /* a library that was handed in may have hundreds */
    for (unit *u = p->units; u < p->units + p->count; u++) {
        if (is_assembly(u) || is_header(u->path) != headers)
            continue;
        char *wanted = names_in(u->path, &names);
        if (!headers || (*wanted && headers_left && headers_left--))
            compile_unit(u, p->options, wanted);
        free(wanted);
    }
    free(names.items);
}

/* Assembly comes first, since the other files are asked for the prototypes of its functions. */
project project_compile(const load_options *options) {
    project p = {.options = options};
    for (size_t i = 0; i < options->paths.count; i++)
        add_units(&p, options->paths.items[i], false);
    for (size_t i = 0; i < options->course.count; i++)
        if (*language_of(options->course.items[i]) || is_header(options->course.items[i]))
            add_units(&p, options->course.items[i], true);
    for (unit *u = p.units; u < p.units + p.count; u++)
        if (is_assembly(u))
            compile_unit(u, options, "");
    compile_for_prototypes(&p, false);
    compile_for_prototypes(&p, true);
    return p;
}

static bool is_built_alike(const unit *a, const unit *b) {
    return settings_agree(a->setting, b->setting) &&
           (!same(a->language, b->language) || (a->cc == b->cc && a->cflags == b->cflags));
}

/* The course's files are the farthest from all. */
static size_t nearness(const unit *a, const unit *b) {
    return a->is_the_courses || b->is_the_courses ? 0 : 1 + shared_folders(a->path, b->path);
}

const unit *definer_of(const project *p, const unit *user, const char *link_name) {
    const unit *nearest = NULL;
    for (const unit *u = p->units; u < p->units + p->count; u++)
        if (u != user && defined_symbol(&u->table, link_name) && is_built_alike(u, user) &&
            isa_of_file(u->path, p->options) == isa_of_file(user->path, p->options) &&
            (!nearest || nearness(u, user) > nearness(nearest, user)))
            nearest = u;
    return nearest;
}

/* A declaration is about the nearest function of its name, which may be a classmate's and not this one. */
const interface *declaration_of(const project *p, const unit *definer, const symbol *function,
                                const unit **by) {
    const interface *found = NULL;
    for (const unit *u = p->units; u < p->units + p->count; u++)
        for (const symbol *s = u->table.symbols; s < u->table.symbols + u->table.symbol_count; s++) {
            if (s->kind != A_DECLARATION || !same(s->name, function->name) ||
                (function->kind == A_GPU_KERNEL && u != definer))
                continue;
            const unit *meant = u == definer ? u : definer_of(p, u, function->link_name);
            if ((!meant || nearness(u, definer) >= nearness(u, meant)) &&
                (!found || nearness(u, definer) > nearness(*by, definer))) {
                found = &s->interface;
                *by = u;
            }
        }
    return found;
}

bool is_included(const project *p, const unit *u) {
    bool found = false;
    for (const unit *other = p->units; other < p->units + p->count && !found && p->options->is_graded;
         other++) {
        word_list headers = find_headers(other->path, &(header_places){.own = p->options->project}, NULL);
        found = !same(other->path, u->path) && *other->language && has_word(&headers, u->path);
        free(headers.items);
    }
    return found;
}

typedef struct {
    const unit **items;
    size_t count;
} unit_list;

static void add_once(unit_list *list, const unit *u) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == u)
            return;
    *APPEND(list->items, list->count) = u;
}

/* Adds the units that this one needs, and the names that its assembly calls in C. main is never called, so
 * the functions that it calls are not needed. */
static void follow_uses(const project *p, const unit *u, unit_list *needed, word_list *wrapped) {
    for (const symbol_use *use = u->table.uses; use < u->table.uses + u->table.use_count; use++) {
        const unit *definer = use->is_undefined ? definer_of(p, u, use->used) : NULL;
        const bool is_data = definer && defined_symbol(&definer->table, use->used)->kind == SOME_DATA;
        if (definer && (is_data || !same(use->user, "main")))
            add_once(needed, definer);
        if (use->is_undefined && p->options->workload && is_for_nasm(u->path, p->options) &&
            is_c_name(use->used) && use->used[0] != '_' && !same(use->used, "isalab_register") && !is_data &&
            !(definer && is_assembly(definer)))
            add_word(wrapped, use->used);
    }
}

static bool uses_any(const unit *u, const char *names) {
    for (const symbol_use *use = u->table.uses; use < u->table.uses + u->table.use_count; use++)
        if (list_matches(names, use->used))
            return true;
    return false;
}

void project_link(const project *p, const unit *u, kernel_file *file, const word_list *link_names,
                  function_addresses addresses[]) {
    unit_list needed = {0};
    word_list wrapped = {0};
    add_once(&needed, u);
    for (size_t i = 0; i < needed.count; i++) {
        const unit *next = needed.items[i];
        follow_uses(p, next, &needed, &wrapped);
        file->checksum = i ? scramble(file->checksum) + next->checksum : next->checksum;
        file->has_wide_registers = file->has_wide_registers || next->has_wide_registers;
        file->differs_by_gpu = file->differs_by_gpu || next->differs_by_gpu;
        file->uses_openmp = file->uses_openmp || uses_any(next, "GOMP_parallel*,__kmpc_fork_call");
        file->starts_threads =
            file->starts_threads || uses_any(next, "pthread_create,thrd_create,clone,*start_thread*");
        if (i && !next->is_the_courses)
            add_word(&file->companions, next->path);
    }
    char *names = joined_words(&wrapped, " ");
    link_units(file, needed.items, needed.count, names, p->options, link_names, addresses);
    free(names);
    free(wrapped.items);
    free(needed.items);
}
