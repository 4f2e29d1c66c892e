/* What the parts of `isalab grade` share. docs/coursework.md describes its files. */
#pragma once

#include "grade/download.h"
#include "load/load.h"
#include "plan/group.h"

typedef struct {
    run_options run;   /* without sizes, nothing is timed */
    load_options load; /* without paths */
    bool finds_abi;
    unsigned waived;              /* a bit for each aspect */
    const assignment *assignment; /* or NULL */
    double seconds_a_student;     /* 0 for the usual limit */
    size_t shard, shards;         /* this is the share with that number, from 0, of so many; or of 0 */
    download download;
    const char *out;        /* absolute */
    bool uses_gpu;          /* there is one, and CUDA is not only simulated */
    text machine;           /* its CPU and GPU, if anything is timed */
    uint32_t course_digest; /* of the files of --include */
} grading;

/* Under grading.out, and then the student's name. */
#define STUDENTS_FOLDER "students"

/* For the caller to free. */
char *folder_of_student(const grading *g, const student *who);
