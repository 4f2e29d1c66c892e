/* Where a worker was when a signal ended it. */
#pragma once

#include "isa/isa.h"

/* The program or library of this process that holds an address, and where in it. */
bool locate_code(uintptr_t address, text *object, uintptr_t *offset);
/* A path to that object which this process, and the programs that it runs, can open. */
text readable_path(text object);

/* From now on, a fault or SIGALRM fills in this record before it ends this process. */
void crash_watch(crash *into);

/* ", in hw.asm:12 (movaps xmm1,XMMWORD PTR [rsi])", or "" where the code has no line numbers. */
text crash_site(const crash *c);
/* Whether it reached the trap that kit/assemble puts after a file's last instruction. */
bool crash_is_past_the_end(const crash *c);
