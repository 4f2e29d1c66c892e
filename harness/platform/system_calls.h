/* Refuses system calls that Landlock does not cover, through libseccomp. */
#pragma once

#include <stdbool.h>

bool can_filter_system_calls(void);
/* No network, no connection to a local server, and no change to a file's owner or length by its name. */
bool forbid_reaching_out(void);
/* No new process, no signal to another, and no change to a file's mode, which a linker needs. Threads are
 * allowed. */
bool forbid_other_processes(void);
