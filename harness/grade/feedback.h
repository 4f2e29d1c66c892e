/* What a student is told. It names no classmate, and no path of the grader's. */
#pragma once

#include "grade/marks.h"
#include "report/page.h"

/* The assignment's, or else the workload's name. */
text title_of(const grading *g);
/* Why the student has no score, and whether they were late; or "". */
text remark_on(const stored_card *card, const mark *m);
/* Where each point of a part went, in a sentence or two. */
text story_of(const stored_card *card, const part_mark *p, const grading *g);

/* The score, and a table of its parts. */
void write_score(const page *out, const stored_card *card, const mark *m, const grading *g);
/* The verdicts, each failing call with its cause and the command that repeats it, and the times. */
void write_row_feedback(const page *out, const stored_card *card, size_t row, const grading *g);
/* What has no row, under a heading; nothing if there is none. */
void write_notes(const page *out, const stored_card *card);

/* feedback.md, in the student's folder. */
bool write_feedback(const stored_card *card, const grading *g, error *e);
