/* What an assignment asks for, and what each part of it is worth. cli/assignment_file.c reads one. */
#pragma once

#include "check/sweep.h"

enum { MOST_PARTS = 10, MOST_THRESHOLDS = 8, WIDTH_STEP = 64 };

typedef struct {
    text name;
    text language;   /* "asm", "c" or "cuda"; or "" for any */
    text functions;  /* a comma list of globs; or "" for any */
    unsigned widths; /* a bit for each vector width that will do, by its bits over WIDTH_STEP; or 0 for any */
    double points;
    unsigned deductible; /* a bit for each aspect that costs only its deduction, and not the whole part */
    double deductions[ASPECT_COUNT];
    struct threshold {
        double speedup, points;
    } thresholds[MOST_THRESHOLDS];
    size_t threshold_count;
} part;

typedef struct {
    text title;
    part parts[MOST_PARTS];
    size_t part_count;
} assignment;
