/* The entries of an archive or of a folder, one after another, through libarchive. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include <locale.h>
#include <stdio.h>

typedef struct {
    /* The current entry. Its path is from the top of the archive or folder, and is UTF-8. */
    char *path;
    enum { A_FILE, A_FOLDER, A_LINK } kind; /* the last stands for anything else too */
    size_t bytes;                           /* as the entry claims; 0 if it does not */
    bool escapes;                           /* its path leads outside */
    const char *on_disk;                    /* where it lies; NULL in an archive */

    struct archive *archive;
    bool is_folder;
    size_t top_length;
    locale_t utf8;
} reader;

/* By the end of its name. */
bool is_archive(const char *path);
/* Whether any part of the path is hidden, or is what CMake or a Mac leaves behind. */
bool is_clutter(const char *path);

/* In a folder, it starts at the entry `inner`, or with "" at the top. Call reader_close either way. The
 * errors here are libarchive's own words. */
bool reader_open(reader *r, const char *path, const char *inner, error *e);
void reader_close(reader *r);
/* False at the end, or with an error. A folder on disk is passed over unless reader_enter is called. */
bool reader_next(reader *r, error *e);
void reader_enter(reader *r);
/* Copies the entry's contents, but stops soon after `most` bytes. Sets how many there were. */
bool reader_copy(reader *r, FILE *out, size_t most, size_t *bytes, error *e);

static inline bool is_notebook(const char *path) {
    return list_matches_any_case("*.ipynb", path);
}
