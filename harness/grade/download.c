/* Lists the top of a download, and works out its layout. Nothing is unpacked here. */
#include "grade/download.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/reader.h"
#include "load/build.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#define METADATA "submission_metadata.yml"
enum { LARGEST_METADATA = 64 << 20 };

typedef struct {
    download_entry *items;
    size_t count;
    char *metadata;
} entry_list;

static void entries_free(entry_list *list) {
    for (download_entry *x = list->items; x < list->items + list->count; x++) {
        free(x->name);
        free(x->path);
        free(x->on_disk);
    }
    free(list->items);
    free(list->metadata);
    *list = (entry_list){0};
}

/* Adds the entry just under `top` that the reader's is, or lies in. One that climbs out of the top goes by
 * its whole path. */
static void add_entry(entry_list *list, const reader *r, const char *top) {
    const char *inner = r->path + (*top ? strlen(top) + 1 : 0);
    const size_t length = starts_with(inner, "..") ? strlen(inner) : strcspn(inner, "/");
    char *path = new_text("%.*s", (int)((size_t)(inner - r->path) + length), r->path);
    for (size_t i = list->count; i-- > 0 && !r->on_disk;)
        if (same(list->items[i].path, path)) {
            free(path);
            return;
        }
    *APPEND(list->items, list->count) = (download_entry){
        new_text("%.*s", (int)length, inner), path,
        new_text("%s", r->on_disk ? r->on_disk + r->top_length : path), r->kind == A_FOLDER || inner[length]};
}

static void take_metadata(entry_list *list, reader *r) {
    size_t length;
    free(list->metadata);
    FILE *out = open_memstream(&list->metadata, &length);
    reader_copy(r, out, LARGEST_METADATA, &(size_t){0}, &(error){0});
    fclose(out);
}

static bool is_excluded(const download *d, const reader *r) {
    char *path = new_text("%s/%s", d->path, r->path);
    const bool found = has_word(&d->excluded, path);
    free(path);
    return found;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const download_entry *)a)->path, ((const download_entry *)b)->path);
}

static bool list_entries(entry_list *list, const download *d, const char *top, error *e) {
    reader r;
    error why = {0};
    for (bool ok = reader_open(&r, d->path, top, &why); ok && reader_next(&r, &why);)
        if (same(r.path, top))
            reader_enter(&r);
        else if (same(file_name(r.path), METADATA) && r.kind == A_FILE)
            take_metadata(list, &r);
        else if ((!*top || is_within(r.path, top)) && !is_clutter(r.path) && !is_excluded(d, &r))
            add_entry(list, &r, top);
    reader_close(&r);
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_path);
    return why.status == EXIT_DONE || BAD_INPUT(e, "cannot read %s: %s", d->path, why.text);
}

static bool is_named_like_a_part(const char *name, const assignment *a) {
    for (size_t i = 0; a && i < a->part_count; i++)
        if (strcasecmp(name, a->parts[i].name.s) == 0)
            return true;
    return list_matches_any_case(
        "src,source*,include*,inc,headers,lib,asm,c,cuda,test*,build,bin,obj,doc*,x64,"
        "debug,release,results,part[-_ 0-9]*,task[-_ 0-9]*,q[0-9]*",
        name);
}

/* A class has two or more folders or archives that could be students', or more loose sources than an answer
 * to the assignment needs. */
static bool is_like_a_class(const entry_list *list, const assignment *a) {
    size_t students = 0, sources = 0;
    for (const download_entry *x = list->items; x < list->items + list->count; x++) {
        students += (x->is_folder || is_archive(x->name)) && !is_named_like_a_part(x->name, a);
        sources +=
            !x->is_folder && ((*language_of(x->name) && !is_object_file(x->name)) || is_notebook(x->name));
    }
    return site_of(list->items, list->count) != AN_ENTRY_EACH || students >= 2 ||
           (a && sources > 2 * a->part_count + 2);
}

/* An archive often holds one folder, with the class in it. So does a folder that a site's zip was unpacked
 * in.
 */
static bool look_past_wrapper(entry_list *list, const download *d, error *e) {
    if (list->count != 1 || !list->items->is_folder || site_of(list->items, 1) != AN_ENTRY_EACH)
        return true;
    entry_list inner = {0};
    const bool ok = list_entries(&inner, d, list->items->path, e);
    const bool is_namesake = starts_with(file_name(d->path), text_of("%s.", list->items->name).s);
    if (site_of(inner.items, inner.count) != AN_ENTRY_EACH ||
        (!d->is_folder && (is_namesake || is_like_a_class(&inner, NULL)))) {
        entries_free(list);
        *list = inner;
    } else {
        entries_free(&inner);
    }
    return ok;
}

/* `from` is a file in the folder, or "" for the whole download. */
static void take_as_one(download *d, const char *name, const char *from) {
    char *valid = as_utf8(name), *valid_from = as_utf8(from), *on_disk = new_text("%s", from);
    d->layout = ONE_STUDENT;
    group_by_student(d, &(download_entry){valid, valid_from, on_disk, !*from}, 1, NULL);
    free(on_disk);
    free(valid_from);
    free(valid);
}

bool download_open(download *d, const char *path, const assignment *a, error *e) {
    struct stat facts;
    entry_list list = {0};
    if (stat(path, &facts) != 0)
        return BAD_INPUT(e, "cannot read %s: %s", path, strerror(errno));
    d->path = absolute_path(path);
    d->is_folder = S_ISDIR(facts.st_mode);
    const text name = text_of("%s", *file_name(d->path) ? file_name(d->path) : "submission");
    if (!d->is_folder && (*language_of(path) || is_notebook(path))) {
        memcpy(strrchr(d->path, '/') + 1, ".", sizeof ".");
        d->is_folder = true;
        take_as_one(d, name.s, name.s);
        return true;
    }
    bool ok = d->layout == ONE_STUDENT || (list_entries(&list, d, "", e) && look_past_wrapper(&list, d, e));
    if (ok &&
        (d->layout == ONE_STUDENT || (d->layout == ANY_LAYOUT && list.count && !is_like_a_class(&list, a)))) {
        take_as_one(d, name.s, "");
    } else if (ok) {
        d->layout = site_of(list.items, list.count);
        group_by_student(d, list.items, list.count, list.metadata);
    }
    entries_free(&list);
    return ok && (d->count ||
                  BAD_INPUT(e, "%s is empty; it should have a folder or a file for each student", path));
}

void download_free(download *d) {
    for (student *s = d->students; s < d->students + d->count; s++) {
        for (struct portion *x = s->portions; x < s->portions + s->portion_count; x++) {
            free(x->from);
            free(x->on_disk);
            free(x->to);
        }
        free(s->portions);
        free(s->name);
        free(s->full_name);
        free(s->id);
    }
    free(d->students);
    free(d->path);
    word_list_free(&d->excluded);
}
