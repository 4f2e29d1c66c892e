/* Each student's rows, and grades.csv, which is all of those with their ranks. */
#pragma once

#include "grade/grading.h"

/* ROWS_FILE, in the student's folder. */
bool write_rows(const report_card *card, const grading *g, const char *folder, error *e);
/* Whether the student has a row that passed. */
bool has_passed(const grading *g, const char *student);
/* With those of these students who have their rows. */
bool write_roster(const grading *g, const word_list *students, error *e);
