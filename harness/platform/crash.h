/* Where a worker was when a signal ended it. */
#pragma once

#include "isa/isa.h"

/* The program or library of this process that holds an address, and where in it. */
bool locate_code(uintptr_t address, text *object, uintptr_t *offset);
/* A path to that object which this process, and the programs that it runs, can open. */
text readable_path(text object);

/* From now on, a fault or SIGALRM fills in this record before it ends this process. */
void crash_watch(crash *into);
/* After that: runs a job that a crash ends alone. Returns its signal and the address of a fault, or 0. */
int crash_guard(void (*job)(void *), void *argument, uintptr_t *address);

/* Whether a row of `objdump -l` names a source line, which it then sets, as "hw.asm:12". */
bool source_line_in(const char *row, text *line);
/* ", in hw.asm:12 (movaps xmm1,XMMWORD PTR [rsi])", or "" where the code has no line numbers. */
text crash_site(const crash *c);
/* Whether it reached the trap that kit/assemble puts after a file's last instruction. */
bool crash_is_past_the_end(const crash *c);
