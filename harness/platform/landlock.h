/* Landlock limits the files that a process, and all that it starts, can read and write. */
#pragma once

#include "base/words.h"

typedef struct {
    word_list writable;
    bool limits_reading; /* to the paths above, and to these */
    word_list readable;
    word_list hidden; /* resolved paths that cannot be read, although a folder over them can */
} file_rules;

bool has_landlock(void);
/* For a process with one thread. A path that does not exist is passed over. */
bool landlock_restrict(const file_rules *files);

/* The system's folders and the compilers', resolved. The list owns its words. */
word_list system_paths(void);
