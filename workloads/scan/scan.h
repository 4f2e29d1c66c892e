/* The parts of the workload `scan` that scan.c puts together. */
#pragma once

#include "workload/workload.h"

enum { SRC, DST };

/* study.c */
extern const case_study scan_study;
