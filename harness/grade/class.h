/* Grades a class, with a process for each student: checks on all cores, and then times one at a time. */
#pragma once

#include "grade/grading.h"

/* Writes each student's card and feedback, and renews grades.csv as it goes unless this is one shard.
 * Students who have a mark, and whose files have not changed since, are left as they are. */
bool grade_class(const grading *g, error *e);

bool is_in_shard(const grading *g, const student *who);
