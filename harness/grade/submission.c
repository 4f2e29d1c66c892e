/* Students are graded from a copy. It holds no link, is bounded in size, and lies on a file system that the
 * sandbox can rule over, which a Windows drive under WSL may not be. */
#include "grade/submission.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/hash.h"
#include "grade/reader.h"
#include "grade/submission_files.h"
#include "load/build.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEEPEST = 16, MOST_NESTED = 4, MOST_ENTRIES = 20000, MOST_SOURCES = 40 };
static const size_t MOST_BYTES = (size_t)MOST_UNPACKED_MIB << 20, LARGEST_FILE = LARGEST_GRADED_MIB << 20;

/* Counts an entry against the limits. A folder on disk may hold large data, which is not copied. */
static bool is_within_limits(submission *s, const reader *r, const char *path, size_t bytes, error *e) {
    size_t depth = 0;
    for (const char *c = path; *c; c++)
        depth += *c == '/';
    s->bytes += bytes > MOST_BYTES ? MOST_BYTES + 1 : bytes;
    if (r->escapes)
        return BAD_INPUT(e, "has an entry that would lie outside its folder, %s", excerpt(r->path).s);
    if (depth >= DEEPEST)
        return BAD_INPUT(e, "has folders more than %d deep", DEEPEST);
    if (s->entry_count > MOST_ENTRIES)
        return BAD_INPUT(e, "has more than %d files", MOST_ENTRIES);
    return s->bytes <= MOST_BYTES || BAD_INPUT(e, "unpacks to more than %d MiB", MOST_UNPACKED_MIB);
}

static bool unpack(submission *s, const char *path, int nesting, error *e);

/* A source that is too large is copied in part, for its own row to say so. `nesting` is 0 in the download,
 * whose damage is not the student's fault. */
// NOLINTNEXTLINE(misc-no-recursion): MOST_NESTED bounds it
static bool take_entry(submission *s, reader *r, const char *wanted, int nesting, error *e) {
    const bool is_packed = is_archive(wanted) || is_notebook(wanted);
    s->entry_count++;
    if (!is_within_limits(s, r, wanted, r->on_disk && !is_packed ? 0 : r->bytes, e))
        return false;
    reader_enter(r);
    if (r->kind == A_LINK)
        add_remark(s, wanted, MAY_HOLD_A_KERNEL, text_of("is a link, which is not followed"));
    else if (r->kind == A_FILE && !is_packed && !*language_of(wanted) && r->bytes > LARGEST_FILE)
        add_remark(s, wanted, WAS_NOT_READ, (text){""});
    else if (r->kind == A_FILE) {
        char *path = free_name(wanted);
        FILE *out = open_new(path, "wxe", e);
        size_t copied = 0;
        error why;
        const bool is_read = out && reader_copy(r, out, is_packed ? MOST_BYTES : LARGEST_FILE, &copied, &why);
        bool ok = out && finish_file(out, path, e);
        if (ok && !is_read)
            error_set(e, nesting ? EXIT_USAGE : EXIT_FAILED, "cannot be read, at %s: %s", excerpt(r->path).s,
                      why.text);
        const size_t counted = r->on_disk && !is_packed ? 0 : r->bytes;
        ok = ok && is_read && is_within_limits(s, r, wanted, copied > counted ? copied - counted : 0, e) &&
             (!is_packed || unpack(s, path, nesting + 1, e));
        if (ok && !is_packed)
            append_owned(&s->files, path);
        else
            free(path);
        return ok;
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool unpack_archive(submission *s, const char *path, const char *folder, int nesting, error *e) {
    reader r;
    error why = {0};
    bool ok = nesting <= MOST_NESTED || BAD_INPUT(e, "lies in more than %d other archives", MOST_NESTED - 1);
    for (bool is_open = reader_open(&r, path, "", &why); ok && is_open && reader_next(&r, &why);) {
        char *inner = new_text("%s/%s", folder, r.path);
        ok = (is_clutter(r.path) && !r.escapes) || !*r.path || take_entry(s, &r, inner, nesting, e);
        free(inner);
    }
    reader_close(&r);
    return ok && (why.status == EXIT_DONE || BAD_INPUT(e, "cannot be unpacked: %s", why.text));
}

/* An archive goes into a folder with its name but not its ending, and a notebook into one with both. One that
 * is refused leaves nothing, and the student's other files are graded. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool unpack(submission *s, const char *path, int nesting, error *e) {
    const submission before = *s;
    const int stem = (int)(strchr(file_name(path), '.') - path);
    char *packed = new_text("%s.packed", path);
    char *wanted = is_notebook(path) ? new_text("%s", path) : new_text("%.*s", stem, path);
    bool ok = rename(path, packed) == 0 || cannot_write(packed, e);
    char *folder = free_name(wanted);
    ok = ok && (is_notebook(path) ? unpack_notebook(s, packed, folder, e)
                                  : unpack_archive(s, packed, folder, nesting, e));
    unlink(packed);
    if (!ok && e->status == EXIT_USAGE) {
        remove_tree(folder);
        s->files.count = before.files.count;
        s->remark_count = before.remark_count;
        s->bytes = before.bytes;
        s->entry_count = before.entry_count;
        add_remark(s, path, IS_REFUSED, text_of("%s", e->text));
        *e = (error){0};
        ok = true;
    }
    free(folder);
    free(wanted);
    free(packed);
    return ok;
}

/* Takes what the reader finds of these portions. */
static bool copy_portions(submission *s, const download *d, const struct portion portions[], size_t count,
                          error *e) {
    reader r;
    error why = {0};
    bool ok = true;
    for (bool is_open = reader_open(&r, d->path, portions->on_disk, &why);
         ok && is_open && reader_next(&r, &why);)
        for (const struct portion *x = portions; x < portions + count && ok; x++) {
            if (*x->from && !is_within(r.path, x->from))
                continue;
            const char *inner = r.path + strlen(x->from);
            inner += *inner == '/';
            char *path = new_text("%s%s%s", x->to, *x->to && *inner ? "/" : "", inner);
            char *on_disk = new_text("%s/%s", d->path, r.path);
            if (r.escapes || (!is_clutter(path) && !has_word(&d->excluded, on_disk)))
                ok = take_entry(s, &r, path, 0, e);
            free(on_disk);
            free(path);
        }
    reader_close(&r);
    return ok && (why.status == EXIT_DONE || FAILED(e, "its files cannot be read: %s", why.text));
}

static bool has_any(const char *contents, const char *const signs[]) {
    while (*signs && !strstr(contents, *signs))
        signs++;
    return *signs;
}

/* Adds a file to the digest, and to the sources if it is one. */
static void sort_file(submission *s, const char *path, word_list *objects) {
    static const char *const OF_COMPILERS[] = {".ident\t\"", "; Listing generated by Microsoft", NULL};
    static const char *const OF_CODE[] = {"#include", "__global__", "global ", "GLOBAL ",
                                          ".globl",   "; i++)",     NULL};
    size_t length = 0;
    char *contents = read_stream(fopen(path, "re"), &length);
    const char *readable = contents ? contents : "";
    s->digest = hash_bytes(hash_bytes(s->digest, path, strlen(path) + 1), readable, length);
    if (is_object_file(path))
        add_word(objects, path);
    else if (same(language_of(path), "asm") && has_any(readable, OF_COMPILERS))
        add_remark(s, path, MAY_HOLD_A_KERNEL, text_of("was written by a compiler, and is not graded"));
    else if (*language_of(path) || is_header(path))
        *APPEND(s->sources.items, s->sources.count) = path;
    else if (has_any(readable, OF_CODE) &&
             !list_matches_any_case("*.md,*.html,*.tex,*.yml,*.log,*.lst,*.i", path))
        add_remark(s, path, MAY_HOLD_A_KERNEL,
                   text_of("looks like code, but is not a " SOURCE_ENDINGS " file, and is not graded"));
    else
        add_remark(s, path, WAS_NOT_READ, (text){""});
    free(contents);
}

/* Nothing builds a header that no source includes. */
static void find_unused_headers(submission *s) {
    word_list used = {0};
    for (size_t i = 0; i < s->sources.count; i++) {
        if (is_header(s->sources.items[i]))
            continue;
        word_list found = find_headers(s->sources.items[i], &(header_places){.own = s->files}, NULL);
        for (size_t k = 0; k < found.count; k++)
            add_word(&used, found.items[k]);
        free(found.items);
    }
    for (size_t i = 0; i < s->sources.count; i++) {
        const char *path = s->sources.items[i];
        char *contents =
            is_header(path) && !has_word(&used, path) ? read_stream(fopen(path, "re"), NULL) : NULL;
        if (contents && has_any(contents, (const char *[]){"for (", "for(", "while", "global", NULL}))
            add_remark(s, path, MAY_HOLD_A_KERNEL,
                       text_of("has code, but no source includes it, so it is not graded"));
        free(contents);
    }
    free(used.items);
}

/* Object files beside sources are what a build left behind. */
static bool choose_sources(submission *s, error *e) {
    word_list objects = {0};
    size_t count = 0;
    sort_words(&s->files);
    for (size_t i = 0; i < s->files.count; i++)
        sort_file(s, s->files.items[i], &objects);
    for (size_t i = 0; i < s->sources.count; i++)
        count += !is_header(s->sources.items[i]);
    const bool takes_objects = !count;
    for (size_t i = 0; i < objects.count; i++)
        if (takes_objects)
            add_word(&s->sources, objects.items[i]);
        else
            add_remark(s, objects.items[i], WAS_NOT_READ, (text){""});
    count += takes_objects ? objects.count : 0;
    free(objects.items);
    if (count > MOST_SOURCES)
        return BAD_INPUT(e, "has %zu sources, and at most %d are taken", count, MOST_SOURCES);
    find_unused_headers(s);
    return true;
}

bool submission_copy(submission *s, const download *d, const student *who, error *e) {
    bool ok = true;
    *s = (submission){0};
    for (size_t i = 0; ok && i < (d->is_folder ? who->portion_count : 1); i++)
        ok = copy_portions(s, d, &who->portions[i], d->is_folder ? 1 : who->portion_count, e);
    ok = ok && choose_sources(s, e);
    if (!ok && e->status != EXIT_USAGE)
        return false;
    if (!ok) {
        s->sources.count = s->remark_count = 0;
        add_remark(s, "", IS_REFUSED, text_of("%s", e->text));
        *e = (error){0};
    }
    for (const file_remark *x = s->remarks; x < s->remarks + s->remark_count; x++)
        s->digest += hash_bytes(hash_bytes(0, x->path, strlen(x->path)), x->words.s, strlen(x->words.s));
    return true;
}
