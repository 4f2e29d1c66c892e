/* What the parts of `isalab grade` share. docs/coursework.md describes its files. */
#pragma once

#include "check/check.h"
#include "load/load.h"
#include "plan/group.h"
#include <stdio.h>

typedef struct {
    run_options run;   /* without sizes, nothing is timed */
    load_options load; /* without paths */
    bool finds_abi, finds_order;
    unsigned waived;        /* a bit for each aspect */
    const char *folder;     /* of the class, and */
    const char *out;        /* of the results: both absolute. This may be NULL with `gradescope`. */
    const char *gradescope; /* the absolute path of its results.json; or NULL */
    const char *command_line;
} grading;

typedef struct {
    double seconds, speedup; /* 0 where there is none */
    text note;               /* why, if it has no time */
} timing_result;

/* One function of one student; or what keeps a file, or the student, from having any. */
typedef struct {
    const char *path;       /* "" for the whole submission */
    const variant *variant; /* NULL if there is no kernel to call */
    check_result check;
    timing_result *times; /* one for each size; NULL if it was not timed */
} grade;

typedef struct {
    const char *student;
    grade *grades;
    size_t count;
} report_card;

/* Under grading.out, and then the student's name. */
#define STUDENTS_FOLDER "students"
#define ROWS_FILE "rows.csv"

/* For the caller to free. */
char *folder_of_student(const grading *g, const char *student);
/* "" for a grade without a kernel. */
const char *function_of(const grade *x);
