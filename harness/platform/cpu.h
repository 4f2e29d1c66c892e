/* The CPU, as far as this process is allowed to use it. */
#pragma once

#include "base/error.h"
#include "base/text.h"

enum { CACHE_LEVELS = 3 };

/* Call once, before anything else here and before any thread is pinned. */
bool cpu_open(error *e);

/* The flags line of /proc/cpuinfo. */
const char *cpu_flags(void);
bool cpu_has(const char *flag);

/* Physical cores: a second hardware thread on a core adds no memory bandwidth. */
int cpu_cores(void);
/* Hardware threads, for work that is not timed. */
int cpu_threads(void);
/* The allowed logical CPUs, such as "0-3,8". */
text cpu_allowed(void);

/* The data cache of a level (1 to 3) that the first `cores` cores have between them; 0 if unknown. */
size_t cpu_cache_bytes(int level, int cores);
/* Some virtual machines do not. The next two then go by generous guesses. */
bool cpu_reports_caches(void);
/* The most data that those cores could keep in cache, and in the caches that are each one's own. */
size_t cpu_cache_capacity(int cores);
size_t cpu_own_cache_bytes(int cores);

/* Goes up whenever the container's quota or the CPU's temperature has slowed this process. */
size_t cpu_throttle_count(void);
