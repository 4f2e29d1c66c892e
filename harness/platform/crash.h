/* Catches the signal that ends a worker or a runner, and notes where that process was. */
#pragma once

#include "isa/registers.h"

/* The program or library of this process that holds an address, and where in it. The program goes by the
 * name THIS_PROGRAM. */
#define THIS_PROGRAM "/proc/self/exe"
bool locate_code(uintptr_t address, text *object, uintptr_t *offset);

/* From now on, a fault or SIGALRM calls `report` from its handler, and then ends this process. */
void crash_watch(void (*report)(const crash *c));

/* After that: runs a job that a crash ends alone. Returns its signal and the address of a fault, or 0. */
int crash_guard(void (*job)(void *), void *argument, uintptr_t *address);
