#include "grade/submission.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/hash.h"
#include "load/build.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { DEEPEST = 16, MOST_ENTRIES = 20000, MOST_SOURCES = 40 };

void word_list_free(word_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free((void *)(uintptr_t)list->items[i]); // NOLINT(performance-no-int-to-ptr)
    free(list->items);
    *list = (word_list){0};
}

/* CMake keeps sources of its own in its folder, and a Mac's archives have a twin of every file. */
static int is_students(const struct dirent *entry) {
    return entry->d_name[0] != '.' && !same(entry->d_name, "CMakeFiles") && !same(entry->d_name, "__MACOSX");
}

static bool list_folder(word_list *names, const char *folder) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_students, alphasort);
    *names = (word_list){0};
    for (int i = 0; i < count; i++) {
        *APPEND(names->items, names->count) = new_text("%s", entries[i]->d_name);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return count >= 0;
}

bool list_students(word_list *names, const char *folder, const char *except, error *e) {
    word_list all;
    *names = (word_list){0};
    if (!list_folder(&all, folder))
        return BAD_INPUT(e, "cannot read the folder %s: %s", folder, strerror(errno));
    for (size_t i = 0; i < all.count; i++)
        if (!except || !is_same_file(except, folder, all.items[i]))
            *APPEND(names->items, names->count) = new_text("%s", all.items[i]);
    word_list_free(&all);
    return names->count ||
           BAD_INPUT(e, "%s is empty; it should have a folder or a file for each student", folder);
}

typedef struct {
    submission *found;
    word_list objects;
    size_t entries;
} walk;

/* `path` is from the submission's folder. A link could lead to a classmate's work, and is not followed. */
// NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it
static void visit(walk *w, const char *path, int depth) {
    submission *s = w->found;
    char *full = new_text("%s/%s", s->folder, path);
    struct stat facts = {0};
    word_list names = {0};
    lstat(full, &facts);
    if (depth > DEEPEST)
        s->refusal = text_of("has folders more than %d deep", DEEPEST);
    else if (++w->entries > MOST_ENTRIES)
        s->refusal = text_of("has more than %d files", MOST_ENTRIES);
    else if (S_ISDIR(facts.st_mode) && !list_folder(&names, full))
        s->refusal = text_of("has a folder that cannot be read: %s", strerror(errno));
    if (S_ISREG(facts.st_mode)) {
        text stamp =
            text_of("%ld %ld.%ld", (long)facts.st_size, (long)facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec);
        word_list *list = is_object_file(path) ? &w->objects : &s->sources;
        s->digest = hash_bytes(hash_bytes(s->digest, path, strlen(path)), stamp.s, strlen(stamp.s));
        if (*language_of(path))
            *APPEND(list->items, list->count) = new_text("%s", path);
    }
    for (size_t i = 0; i < names.count && !s->refusal.s[0]; i++) {
        char *inner = depth ? new_text("%s/%s", path, names.items[i]) : new_text("%s", names.items[i]);
        visit(w, inner, depth + 1);
        free(inner);
    }
    word_list_free(&names);
    free(full);
}

/* Object files beside sources are what a build left behind. */
submission submission_find(const char *folder, const char *name) {
    struct stat facts = {0};
    submission s = {new_text("%s/%s", folder, name), .digest = 0};
    walk w = {.found = &s};
    lstat(s.folder, &facts);
    if (!S_ISDIR(facts.st_mode))
        s.folder[strlen(folder)] = '\0';
    visit(&w, S_ISDIR(facts.st_mode) ? "." : name, 0);
    if (s.sources.count)
        word_list_free(&w.objects);
    else
        s.sources = w.objects;
    if (s.refusal.s[0])
        return s;
    if (!s.sources.count)
        s.refusal = text_of("has no " SOURCE_ENDINGS " file; archives are not unpacked, nor links followed");
    else if (s.sources.count > MOST_SOURCES)
        s.refusal = text_of("has %zu sources, and at most %d are taken", s.sources.count, MOST_SOURCES);
    return s;
}

void submission_free(submission *s) {
    free(s->folder);
    word_list_free(&s->sources);
}
