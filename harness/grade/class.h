/* Grades a class, with a process for each student: checks on all cores, and then times one at a time. */
#pragma once

#include "grade/grading.h"

/* Students whose files have not changed since they were graded into g->out are left as they are. */
bool grade_class(const grading *g, const word_list *students, error *e);
