/* The user's variants in order of speed, as for a class. */
#pragma once

#include "statistics/result_set.h"

typedef struct {
    const series *line;
    const point *point;      /* NULL if it has no time at the size of the ranking */
    size_t rank;             /* from 1; 0 if it failed anywhere, is lenient, or was disturbed */
    const series *tied_with; /* the row one rank above, if this one is within noise of it */
} ranked_row;

typedef struct {
    ranked_row *rows; /* for the caller to free */
    size_t count;
    size_t n; /* 0 if none of them was timed */
} ranking;

ranking ranking_of(const section *in);
