/* The functions that CUDA provides to device code: printf, assert, malloc and free. */
#pragma once

#include "simulator/machine/state.h"

void call_library(warp *w, frame *f, const instruction *call, const char *name, uint32_t lanes);
