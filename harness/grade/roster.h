/* The whole class: each student's card, mark and ranks. */
#pragma once

#include "grade/marks.h"

/* A student's best row at one size. */
typedef struct {
    size_t row;     /* or NO_ROW */
    double seconds; /* to rank by */
    size_t rank;    /* among the students who were timed on the same kind of machine */
} standing;

typedef struct {
    stored_card card;
    mark mark;
    standing *standings; /* one for each size */
} roster_entry;

typedef struct {
    roster_entry *entries; /* one for each student of the download */
    size_t count;
} roster;

#define EACH_STUDENT(x, r) for (const roster_entry *x = (r)->entries; x < (r)->entries + (r)->count; x++)

roster roster_read(const grading *g);
void roster_free(roster *r);

/* grades.csv, with the students who have their rows. */
bool write_roster(const grading *g, error *e);

/* scores.c: scores.csv, and the files for a site's gradebook. Adds their names to a comma list. */
bool write_scores(const roster *r, const grading *g, text *names, error *e);
/* class_page.c: class.html. */
bool write_class_page(const roster *r, const grading *g, error *e);
