/* A student's mark, from the stored rows and the assignment alone. */
#pragma once

#include "grade/card.h"

#define NO_ROW SIZE_MAX

typedef struct {
    const part *part;
    size_t row; /* of the function that serves it; or NO_ROW */
    double earned, for_speed, most;
    bool is_known; /* or else `row` could earn more, once it has been graded or timed */
} part_mark;

/* Without an assignment, the parts are the kinds of kernel that the student handed in, and the score is 1 if
 * each of them has one that passes, or else 0. */
typedef struct {
    bool is_known; /* or else the student has no score, through no fault of their own */
    double score, most;
    part_mark parts[MOST_PARTS];
    size_t part_count;
} mark;

/* Without `with_speed`, no part's thresholds count. */
mark mark_of(const stored_card *card, const grading *g, bool with_speed);
/* Whether the row may stand for its student on the leaderboard. */
bool is_ranked(const stored_card *card, size_t row, const mark *m, const grading *g);
/* At the largest size, as it is stored; "" if it is not known. */
const char *speedup_text(const stored_card *card, size_t row, const grading *g);
/* 0 if it has none. */
double speedup_of(const stored_card *card, size_t row, const grading *g);
/* "12.5" */
text points_text(double points);
