#pragma once

/* Adds a line to the file `calls` in the current folder. */
__attribute__((format(printf, 1, 2))) void note_call(const char *format, ...);
/* "unified0", "unified1" and so on, in the order of allocation; or "other". */
const char *memory_name(const void *memory);

/* For a launcher: the first lets a hold run out, and the second queues work that only a wait for the whole
 * GPU finishes. */
void wait_for_the_stream(void);
void leave_running(void (*work)(void));
