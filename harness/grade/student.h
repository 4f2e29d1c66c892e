/* Grades one student. */
#pragma once

#include "grade/grading.h"
#include "grade/submission.h"

/* Builds, checks and, if `is_timed`, times the submission, and writes the student's files. What it loads
 * stays in the registry, so each student needs a process. */
bool grade_student(const grading *g, const char *student, const submission *s, bool is_timed, error *e);
/* Writes the files of a student who has one failed row, with this reason. */
bool refuse_student(const grading *g, const char *student, text why, error *e);
