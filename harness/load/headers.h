/* Finds the files that a source includes, as Windows and an IDE would: in any case, with either kind of
 * slash, and in any folder of the project. */
#pragma once

#include "base/text.h"
#include "base/words.h"

typedef struct {
    word_list own, course; /* the paths of the files to look among */
} header_places;

/* The files beside the source and in the usual folders of headers near it, added to a list that owns them. */
void add_files_near(word_list *files, const char *source);

/* The paths of all that the source includes from those places, at any depth. Free only the list's items. If
 * `work` is not NULL, each gets a link under that folder, where kit/compile-file finds it by the name that
 * the source uses. */
word_list find_headers(const char *source, const header_places *places, const char *work);

/* A file's name without what a download added to it: "sum.h" for "sum-1.h" or "sum (cell 3).h". */
text name_as_written(const char *path);
/* How many folders two paths begin with alike. */
size_t shared_folders(const char *a, const char *b);
