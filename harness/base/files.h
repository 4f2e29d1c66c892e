/* Whole files. A file is replaced in one step, so a reader finds either the old one or the new. */
#pragma once

#include "base/error.h"
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path, *temporary;
} draft;

/* Write to d->stream, and then call draft_commit or draft_discard. Both release the draft. */
bool draft_open(draft *d, const char *folder, const char *name, error *e);
bool draft_commit(draft *d, error *e);
void draft_discard(draft *d);

/* The file with a NUL after it, for the caller to free; or NULL, with errno set. length may be NULL. */
char *read_file(const char *folder, const char *name, size_t *length);
/* The same for a stream, which it closes. It takes the NULL of a failed fopen too. */
char *read_stream(FILE *in, size_t *length);
/* Windows editors and spreadsheets begin a UTF-8 file with one. */
const char *after_byte_order_mark(const char *contents);
bool file_exists(const char *folder, const char *name);
/* Whether the current folder is the top of isalab's sources. */
bool is_in_source_tree(void);
bool is_same_file(const char *path, const char *folder, const char *name);
bool make_folders(const char *path, error *e);
/* Those that the file at this path needs. */
bool make_folders_for(const char *path, error *e);

/* What follows a path's last slash. */
const char *file_name(const char *path);
/* Whether the path is the folder's, or lies under it. Both must be spelled alike. */
bool is_within(const char *path, const char *folder);
/* For the caller to free. The path need not exist. NULL gives NULL. */
char *absolute_path(const char *path);

/* TMPDIR, or /tmp. */
const char *temporary_root(void);
/* The absolute path of a new folder in it, for the caller to free; or NULL, with errno set. */
char *make_temporary_folder(void);
/* Deletes a folder with all that is in it, and follows no link. */
void remove_tree(const char *path);
