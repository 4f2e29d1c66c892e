/* What a student is told. It names no classmate, and no path of the grader's. */
#pragma once

#include "grade/grading.h"
#include "report/page.h"

/* "hw.asm: myDot" */
text grade_title(const grade *x);
/* The verdicts, each failing call with its cause and the command that repeats it, and the times. */
void write_grade(const page *out, const grade *x, const grading *g);
/* feedback.md, in the folder. */
bool write_feedback(const report_card *card, const grading *g, const char *folder, error *e);
