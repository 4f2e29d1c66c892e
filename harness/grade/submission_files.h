/* What copying a folder, an archive and a notebook have in common. An error with the status EXIT_USAGE is the
 * student's, and any other the grader's. */
#pragma once

#include "grade/submission.h"
#include <stdio.h>

void add_remark(submission *s, const char *path, remark_kind kind, text words);
/* Writes a new file; or with `append`, adds to one. A name that is taken gets a number. */
bool add_text_file(submission *s, const char *path, const char *contents, bool append, error *e);

/* "hw.asm", or if that is taken "hw-2.asm". For the caller to free. */
char *free_name(const char *path);
/* Opens a file with the folders that it needs, or gives NULL; and closes one. */
FILE *open_new(const char *path, const char *mode, error *e);
bool finish_file(FILE *out, const char *path, error *e);
/* Sets the error from errno, and is false. */
bool cannot_write(const char *path, error *e);
