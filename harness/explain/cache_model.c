/* Two models of L1 side by side: one with sets, as it is, and one in which a line may lie anywhere. An access
 * that misses only in the first is a conflict miss. Both replace the line that was used longest ago. */
#include "explain/observe.h"

#include "base/alloc.h"
#include "platform/cpu.h"
#include <sys/param.h>

enum { USUAL_WAYS = 8, MOST_WAYS = 16 };

struct cache_model {
    size_t ways;
    uint64_t in_sets[L1_SETS][MOST_WAYS], anywhere[L1_SETS * MOST_WAYS]; /* the latest line comes first */
};

cache_model *cache_model_new(void) {
    cache_model *cache = allocate(1, sizeof *cache);
    const size_t ways = cpu_cache_bytes(1, 1) / ((size_t)L1_SETS * CACHE_LINE);
    cache->ways = ways ? MIN(ways, MOST_WAYS) : USUAL_WAYS;
    return cache;
}

/* Moves the line to the front, and returns whether it was there. */
static bool touch(uint64_t lines[], size_t count, uint64_t line) {
    size_t at = 0;
    while (at + 1 < count && lines[at] != line)
        at++;
    const bool was_there = lines[at] == line;
    memmove(lines + 1, lines, at * sizeof *lines);
    lines[0] = line;
    return was_there;
}

bool misses_by_conflict(cache_model *cache, uint64_t address) {
    const uint64_t line = address / CACHE_LINE;
    const bool is_in_its_set = touch(cache->in_sets[line % L1_SETS], cache->ways, line);
    return touch(cache->anywhere, L1_SETS * cache->ways, line) && !is_in_its_set;
}
