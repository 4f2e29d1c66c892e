/* What Linux says under /proc and /sys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The rest of the first line that starts with the key, for the caller to free; "" if there is none.
 * An empty key gives the first line. */
char *system_field(const char *folder, const char *name, const char *key);
size_t system_number(const char *folder, const char *name, const char *key, size_t otherwise);

/* This process's control group (version 2), which is where a container's limits are. */
const char *cgroup_folder(void);

/* Bytes that can be used without swapping, and without passing ulimit -v or the container's limit. */
size_t memory_available(void);

/* Whether a debugger is attached to this process. */
bool is_being_debugged(void);
