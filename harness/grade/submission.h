/* One student's files, copied into the current folder with their archives and notebooks unpacked. */
#pragma once

#include "grade/download.h"

enum { MOST_UNPACKED_MIB = 256 };

typedef enum {
    IS_REFUSED,        /* it gets a row that fails */
    MAY_HOLD_A_KERNEL, /* it was not graded, which the instructor should know */
    WAS_NOT_READ
} remark_kind;

/* Something about a file, or with the path "" about the whole submission. The words follow the path. */
typedef struct {
    char *path;
    text words;
    remark_kind kind;
} file_remark;

typedef struct {
    word_list files;   /* all that were copied, in order */
    word_list sources; /* those to load, and headers; it does not own its words */
    file_remark *remarks;
    size_t remark_count;
    uint32_t digest;           /* of their names and contents */
    size_t bytes, entry_count; /* so far, against the limits */
} submission;

/* False if that fails through no fault of the student's. The result lasts as long as the process. */
bool submission_copy(submission *s, const download *d, const student *who, error *e);

/* notebook.c: writes each cell that holds a source as a file in the folder. False as for submission_copy. */
bool unpack_notebook(submission *s, const char *path, const char *folder, error *e);
/* The path that a student knows a file by: for a cell, the name that it writes. */
text path_as_known(const char *path);
