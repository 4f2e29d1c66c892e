/* The values of flags. Each error names the flag, the value and what is allowed. */
#pragma once

#include "check/sweep.h"
#include "load/load.h"

/* Lists come back sorted and without repeats, for the caller to free, even after an error. */
bool parse_sizes(const char *list, size_t **sizes, size_t *count, error *e);
bool parse_threads(const char *list, int cores, int **threads, size_t *count, error *e);
bool parse_blocks(const char *list, int **blocks, size_t *count, error *e);
bool parse_sides(const char *list, int **sides, size_t *count, error *e);

/* A bit for each memory_mode. */
bool parse_memories(const char *list, unsigned *modes, error *e);
/* A bit for "no", and one for "yes". */
bool parse_placements(const char *list, unsigned *placements, error *e);

bool parse_whole(const char *flag, const char *value, size_t least, size_t most, size_t *number, error *e);
bool parse_seconds(const char *flag, const char *value, double *seconds, error *e);
/* "5" or "5%" gives 0.05. */
bool parse_percent(const char *flag, const char *value, double *fraction, error *e);
bool parse_cache(const char *flag, const char *value, bool *cold, error *e);
/* Sets the workload, the type and the function. */
bool parse_as(const char *value, load_options *load, error *e);
/* "2/8" gives 1 and 8. */
bool parse_shard(const char *value, size_t *shard, size_t *shards, error *e);
/* Sets `include` and `course`. */
bool read_course_folder(load_options *load, const char *folder, error *e);
bool parse_aspects(const char *value, unsigned *aspects, error *e);
