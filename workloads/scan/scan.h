/* The parts of the workload `scan` that scan.c puts together. */
#pragma once

#include "workload/workload.h"

enum { SRC, DST };

/* What a thread knows of a piece of the array. */
typedef struct {
    double before; /* the sum of all before it */
    size_t next;   /* the first element of the piece that the thread will read next */
} scan_piece;

/* threads.c */
uint64_t scan_together(const problem *p, const team_member *c);
size_t scan_shared_bytes(const problem *p, size_t threads);

/* study.c */
extern const case_study scan_study;
