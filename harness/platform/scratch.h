/* The folder that a worker's compilers and runners write in. It is new for each worker. */
#pragma once

#include <stdbool.h>

enum { MOST_SCRATCH_MIB = 512 };

/* Makes it, and gives its path; or NULL, with errno set. There is one at a time. */
const char *scratch_open(void);
/* Makes a new folder in it for one program, or in TMPDIR if there is none. The path is for the caller to
 * free; or NULL, with errno set. */
char *scratch_for_a_program(void);
/* Deletes it with all that is in it. These two do nothing if there is none. */
void scratch_close(void);
bool scratch_is_too_full(void);
