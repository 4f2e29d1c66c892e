/* Grades one student. */
#pragma once

#include "grade/card.h"
#include "grade/submission.h"

/* What a student's grader is given beside the files. */
typedef struct {
    bool is_timed;
    uint32_t digest;           /* for the stamp */
    int gpu_lock;              /* a file that all graders share, to take turns on the GPU */
    volatile double *deadline; /* it keeps this at the time by which it will be done */
} grader_setting;

/* Builds the submission in the current folder. It then checks it and writes its card, or adds the times to
 * that card. What it loads stays in the registry, so each student needs a process. False if the reference
 * itself fails, or the card cannot be written. */
bool grade_student(const grading *g, const student *who, const submission *s, const grader_setting *setting,
                   error *e);

/* Says so if a compiler or the assembler does not work in the sandbox. */
void try_tools(const grading *g);
