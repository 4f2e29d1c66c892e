#include "base/files.h"

#include "base/alloc.h"
#include "base/text.h"
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void draft_release(draft *d) {
    free(d->path);
    free(d->temporary);
}

/* Two processes that write one file take turns. The other may have renamed the temporary file meanwhile. */
static FILE *open_alone(const char *path) {
    struct stat opened, named;
    for (FILE *stream; (stream = fopen(path, "ae")); fclose(stream)) {
        flock(fileno(stream), LOCK_EX);
        fstat(fileno(stream), &opened);
        if (stat(path, &named) != 0 || named.st_ino != opened.st_ino)
            continue;
        if (opened.st_size == 0 || ftruncate(fileno(stream), 0) == 0) /* what a killed writer left */
            return stream;
        fclose(stream);
        break;
    }
    return NULL;
}

bool draft_open(draft *d, const char *folder, const char *name, error *e) {
    d->path = new_text("%s/%s", folder, name);
    d->temporary = new_text("%s.isalab-tmp", d->path);
    d->stream = open_alone(d->temporary);
    if (d->stream)
        return true;
    error_set(e, EXIT_FAILED, "cannot write %s: %s", d->path, strerror(errno));
    draft_release(d);
    return false;
}

bool draft_commit(draft *d, error *e) {
    if (fflush(d->stream) != 0 || ferror(d->stream) || fsync(fileno(d->stream)) != 0 ||
        rename(d->temporary, d->path) != 0) {
        error_set(e, EXIT_FAILED, "cannot write %s: %s", d->path, strerror(errno));
        draft_discard(d);
        return false;
    }
    fclose(d->stream);
    draft_release(d);
    return true;
}

void draft_discard(draft *d) {
    unlink(d->temporary);
    fclose(d->stream);
    draft_release(d);
}

/* Reads to the end rather than by size, since pipes and the files under /proc and /sys report none. */
char *read_stream(FILE *in, size_t *length) {
    if (!in)
        return NULL;
    char *contents = NULL, block[8192];
    size_t size = 0;
    FILE *out = open_memstream(&contents, &size);
    for (size_t got; out && (got = fread(block, 1, sizeof block, in)) > 0;)
        fwrite(block, 1, got, out);
    bool ok = out && fclose(out) == 0 && !ferror(in);
    fclose(in);
    if (length)
        *length = size;
    if (ok)
        return contents;
    free(contents);
    return NULL;
}

char *read_file(const char *folder, const char *name, size_t *length) {
    char *path = new_text("%s/%s", folder, name);
    FILE *in = fopen(path, "re");
    free(path);
    return read_stream(in, length);
}

const char *after_byte_order_mark(const char *contents) {
    return starts_with(contents, "\xEF\xBB\xBF") ? contents + 3 : contents;
}

bool file_exists(const char *folder, const char *name) {
    char *path = new_text("%s/%s", folder, name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

bool is_in_source_tree(void) {
    return file_exists("asm", "variant.inc");
}

bool is_same_file(const char *path, const char *folder, const char *name) {
    struct stat a, b;
    char *other = new_text("%s/%s", folder, name);
    bool same = stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    free(other);
    return same;
}

bool make_folders(const char *path, error *e) {
    char *prefix = new_text("%s/", path);
    bool ok = true;
    for (char *slash = strchr(prefix + 1, '/'); slash && ok; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            ok = FAILED(e, "cannot make the folder %s: %s", prefix, strerror(errno));
        *slash = '/';
    }
    free(prefix);
    return ok;
}

bool make_folders_for(const char *path, error *e) {
    char *folder = new_text("%.*s.", (int)(file_name(path) - path), path);
    bool ok = make_folders(folder, e);
    free(folder);
    return ok;
}

const char *file_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

bool is_within(const char *path, const char *folder) {
    size_t length = same(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

char *absolute_path(const char *path) {
    char *resolved = path ? realpath(path, NULL) : NULL, *here = getcwd(NULL, 0);
    if (path && !resolved)
        resolved = *path == '/' ? new_text("%s", path) : new_text("%s/%s", here, path);
    free(here);
    return resolved;
}

const char *temporary_root(void) {
    const char *root = getenv("TMPDIR");
    return root && *root ? root : "/tmp";
}

char *make_temporary_folder(void) {
    char *name = new_text("%s/isalab-XXXXXX", temporary_root());
    char *made = mkdtemp(name) ? realpath(name, NULL) : NULL;
    free(name);
    return made;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
