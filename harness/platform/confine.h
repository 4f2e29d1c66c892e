/* Keeps loaded code from the user's files: it runs in a scratch folder, and can write nowhere else. */
#pragma once

#include "base/text.h"

/* A new, empty folder; NULL, with errno set, if none can be made. There is one at a time. */
const char *scratch_open(void);
/* Deletes it with all that is in it. */
void scratch_close(void);

/* Whether this system has Landlock. Without it, code still starts in the scratch folder. */
bool can_confine(void);
/* For a process with one thread: moves it into the scratch folder, and from then on lets it and its children
 * write only there. */
bool confine_to_scratch(void);

/* For a class, confine_to_scratch does more after this. Code can then read only the system, the compilers and
 * `own`, a file or a folder; has no network; and may take so much more memory. */
void confine_strictly(const char *own, size_t memory_bytes);
/* It can then read this folder too, whose path is absolute; or with NULL, no other. */
void confine_may_read(const char *folder);
bool can_confine_strictly(void);
/* The folder that makes this absolute path readable even so; "" if there is none. */
text readable_folder_over(const char *path);
/* Before loaded code runs in this process. If it is confined strictly, it can then start and signal no other.
 */
bool confine_to_this_process(void);
