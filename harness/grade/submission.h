/* Finds the students of a folder, and each one's sources. */
#pragma once

#include "base/error.h"
#include "load/load.h"

typedef struct {
    char *folder;      /* the student's own; or, for one who is a single file, the class's */
    word_list sources; /* from there, in order */
    uint32_t digest;   /* changes with any file of theirs */
    text refusal;      /* why none of it can be graded, or "" */
} submission;

/* The names of the folder's entries, in order, for word_list_free. Hidden ones are left out, as is `except`,
 * a path or NULL. */
bool list_students(word_list *names, const char *folder, const char *except, error *e);

/* `name` is an entry of the folder, or "." for the folder itself. */
submission submission_find(const char *folder, const char *name);
void submission_free(submission *s);

void word_list_free(word_list *list);
