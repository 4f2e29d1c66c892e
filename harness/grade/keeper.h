/* A student's grader runs under a keeper: a process that holds it to its limit of time,
 * and then ends all that it started and deletes all that it wrote. */
#pragma once

#include "grade/card.h"
#include <sys/types.h>

typedef enum { WAS_KILLED, WAS_GRADED, WAS_UNCHANGED, RAN_OUT_OF_TIME, HAD_TROUBLE, STOPS_ALL } grader_end;

/* One student who is being graded. It lives in shared memory. */
typedef struct {
    const student *student;
    bool is_timed;
    bool may_skip; /* if the files have the digest in the stamp, which the grader then replaces */
    int gpu_lock;
    card_stamp stamp;

    pid_t keeper; /* 0 while the seat is free */
    volatile double deadline;
    bool has_files;
    grader_end ending;
    error problem; /* with HAD_TROUBLE or STOPS_ALL */
} seat;

/* Starts the keeper. The grader writes the card only if it ends with WAS_GRADED. `seats` are all that there
 * are, which no student's code is to see. */
bool keeper_start(seat *own, seat seats[], size_t count, const grading *g, error *e);
