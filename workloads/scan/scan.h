/* The parts of the workload `scan` that scan.c puts together. */
#pragma once

#include "workload/workload.h"

enum { SRC, DST };
