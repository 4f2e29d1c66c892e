/* Where a worker was when a signal ended it. */
#pragma once

#include "base/text.h"
#include <stdint.h>

typedef struct {
    int signal;            /* 0 if none was caught */
    uintptr_t address;     /* of the memory that it touched; 0 also where the CPU does not say */
    uintptr_t pc, sp;      /* the instruction and stack pointers */
    unsigned char code[8]; /* the bytes at pc */
    text object;           /* the program or library that holds pc, */
    uintptr_t offset;      /* and where in it */
} crash;

/* From now on, a fault or SIGALRM fills in this record before it ends this process. */
void crash_watch(crash *into);

/* ", in hw.asm:12 (movaps xmm1,XMMWORD PTR [rsi])", or "" where the code has no line numbers. */
text crash_site(const crash *c);
/* Whether it reached the trap that kit/assemble puts after a file's last instruction. */
bool crash_is_past_the_end(const crash *c);
