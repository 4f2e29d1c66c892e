/* What a call's steps show beyond their number: hazards, and the patterns of its accesses. Each function
 * named observe adds observations to the profile, which has room for MOST_OBSERVED. */
#pragma once

#include "explain/trace.h"

enum { MOST_OBSERVED = 32 };

/* trace.c: an empty observation of this instruction; or NULL if there is no room. */
observation *observe_at(profile *p, const site *s);

/* hazards.c. A whole call did the work of so many elements. */
void observe_hazards(profile *p, const trace *t, double elements);
void observe_library_calls(profile *p, const trace *t);
/* Adds to the counts of each of the trace's sites. */
typedef size_t hazard_counts[HAZARD_COUNT];
void count_hazards(const trace *t, hazard_counts counts[]);

/* cycles.c: what one such hazard takes on this CPU, when nothing else holds it up. */
double cycles_of_hazard(hazard kind, const instruction *like);

/* remarks.c: why the compiler did not vectorise the hot loop, in its own words; or "". */
text remarks_on_hot_loop(const trace *t);

/* cache_model.c. The caller frees a model. */
typedef struct cache_model cache_model;
cache_model *cache_model_new(void);
bool misses_by_conflict(cache_model *cache, uint64_t address);

/* The arrays of a call, in the addresses of its runner. */
typedef struct {
    size_t count;
    struct named_array {
        const char *name;
        uint64_t start, bytes;
    } arrays[MAX_ARRAYS];
} array_map;

/* patterns.c: from the windows of a call on large arrays. */
void observe_patterns(profile *p, const trace *t, const array_map *map);
/* The same, of a call on several threads. */
void observe_false_sharing(profile *p, const trace *t, const array_map *map);
