/* --assignment: an INI file, whose first section stands for flags, and each other section for a part. */
#pragma once

#include "cli/flags.h"
#include "grade/assignment.h"

typedef struct assignment_file {
    const char *path;
    assignment assignment;
    char *values[FLAG_COUNT]; /* of the flags that it gives, with paths made relative to the current folder */
    int lines[FLAG_COUNT];
} assignment_file;

/* Also gives each flag that the command line lacks its value from the file. Call assignment_free either way.
 */
bool assignment_read(assignment_file *file, const char *path, const char *given[], error *e);
void assignment_free(assignment_file *file);
/* If the error is about a value from the file, it now names that line. */
void name_line_in(error *e, const assignment_file *file, const char *const given[]);
