/* Writes the files of a submission's copy, and notes remarks about them. */
#include "grade/submission_files.h"

#include "base/alloc.h"
#include "base/files.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

void add_remark(submission *s, const char *path, remark_kind kind, text words) {
    *APPEND(s->remarks, s->remark_count) = (file_remark){new_text("%s", path), words, kind};
}

char *free_name(const char *path) {
    const char *ending = strchr(file_name(path), '.');
    char *name = new_text("%s", path);
    for (int number = 2; access(name, F_OK) == 0; number++) {
        free(name);
        name = new_text("%.*s-%d%s", (int)(ending ? (size_t)(ending - path) : strlen(path)), path, number,
                        ending ? ending : "");
    }
    return name;
}

bool cannot_write(const char *path, error *e) {
    if (errno == ENAMETOOLONG || errno == ENOTDIR)
        return BAD_INPUT(e, "has a file that cannot be given its name, %s: %s", excerpt(path).s,
                         strerror(errno));
    return FAILED(e, "its files cannot be copied to TMPDIR: %s", strerror(errno));
}

FILE *open_new(const char *path, const char *mode, error *e) {
    FILE *out = make_folders_for(path, &(error){0}) ? fopen(path, mode) : NULL;
    if (!out)
        cannot_write(path, e);
    return out;
}

bool finish_file(FILE *out, const char *path, error *e) {
    const bool has_failed = ferror(out);
    return (fclose(out) == 0 && !has_failed) || cannot_write(path, e);
}

bool add_text_file(submission *s, const char *path, const char *contents, bool append, error *e) {
    FILE *out = open_new(append ? path : append_owned(&s->files, free_name(path)), "ae", e);
    if (out)
        fputs(contents, out);
    return out && finish_file(out, path, e);
}
