/* Filters of system calls, through libseccomp, for what Landlock does not cover. Under each of them, a call
 * of another ABI, such as x86's int 0x80, raises SIGSYS. */
#pragma once

#include <stdbool.h>

typedef struct {
    enum { ANY_CALL, OF_A_COMPILER, OF_A_KERNEL } calls;
    /* The rest is for a kernel. */
    const char *program; /* the very pointer that execve is about to be given */
    int socket;          /* to the judge, which it cannot close */
    bool uses_gpu, may_make_files;
} call_filter;

bool can_filter_system_calls(void);
bool filter_system_calls(const call_filter *wanted);
