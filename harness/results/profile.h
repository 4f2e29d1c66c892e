/* What `explain` finds out about a kernel, and the four files in which a run stores it. */
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "results/observation.h"
#include <math.h>

/* Where the arrays are while a kernel is timed. */
typedef enum { IN_L1, IN_L2, IN_L3, IN_MEMORY, LEVEL_COUNT } data_level;

/* Each is a column. Counts and cycles are for each element. */
typedef enum {
    INSTRUCTIONS,
    VECTOR_BITS, /* 0 for scalar code */
    CYCLES,      /* and those after it: one for each level */
    LOADS = CYCLES + LEVEL_COUNT,
    STORES,
    STACK_ACCESSES,    /* those of the two above that the hot loop makes to its stack */
    ITERATIONS,        /* of the hot loop */
    MIXED_BRANCHES,    /* times that a branch in it went its less usual way */
    CHAIN_CYCLES,      /* of the longest chain of dependent instructions */
    LONG_CHAIN_CYCLES, /* the same on the largest arrays, where the rows of a matrix are too long to overlap
                        */
    CLOCK_GHZ,
    FOLLOWED_N, /* the size in L1 */
    LARGEST_N,
    THREADS_TRIED, /* on which a kernel that uses OpenMP was tried too, with the largest arrays */
    THREAD_SPEEDUP,
    REGISTERS, /* from here on, of a GPU function */
    SPILLS,
    SHARED_BYTES,
    LOAD_BITS,
    BLOCK_THREADS,
    OCCUPANCY,
    SECTORS_PER_REQUEST, /* from here on, of a whole call on the simulator; these two of its worst lines */
    BANK_CONFLICT_WAYS,
    MEAN_ACTIVE_LANES,
    BYTES_MOVED,
    BYTES_NEEDED,
    FIGURE_COUNT
} profile_figure;

typedef enum {
    CHAIN_NAMES,        /* the mnemonics on the chain, and any of the three words in brackets below */
    SLOW_NAME,          /* the instruction of the hot loop whose hazard costs most, */
    SLOW_REASON,        /* and that hazard */
    VECTORISER_REMARKS, /* on a scalar loop of C; or VECTORISER_IS_OFF */
    ON_LONG_ARRAYS,     /* any of the three words after that, with spaces between */
    GPU_FUNCTION,
    GPU_ARCHITECTURE,
    OCCUPANCY_LIMIT,
    COUNTED_SIZE, /* of that call, as in "n = 65536" */
    PROFILE_NOTE, /* what could not be found out, and why */
    WORD_COUNT
} profile_word;
#define THROUGH_MEMORY "(memory)"
#define ONLY_COUNTS "(counter)" /* one cycle an iteration, which no loop is without */
#define THROUGH_A_LOAD "(load)"
#define VECTORISER_IS_OFF "off"
#define PREFETCHES "prefetch"
#define NON_TEMPORAL "non_temporal"
#define ANOTHER_LOOP "other_loop"

/* An instruction of the hot loop, or of a GPU function. */
typedef struct {
    size_t count; /* of its executions in one call; 0 if unknown */
    bool is_on_chain;
    text instruction;
    text place;  /* "dot.c:12", or "" */
    text source; /* that line, or "" */
} listing_line;

/* Each is a column. Sectors and ways are means over the line's requests. */
typedef enum {
    STEP_SHARE, /* of all the instructions that warps ran */
    ACTIVE_LANES,
    LOAD_SECTORS,
    FEWEST_LOAD_SECTORS,
    STORE_SECTORS,
    FEWEST_STORE_SECTORS,
    BANK_WAYS,
    ATOMIC_WAYS,
    LOAD_REQUESTS,
    STORE_REQUESTS,
    SHARED_REQUESTS,
    ATOMIC_REQUESTS,
    LINE_FIGURE_COUNT
} line_figure;

/* A line of a GPU kernel, as the simulator counted it. */
typedef struct {
    text place, source;
    double figures[LINE_FIGURE_COUNT]; /* NaN where it has no such request */
} source_line;

/* One for each CPU kernel and case, and for each function that a GPU kernel launches. */
typedef struct {
    const char *workload, *case_name, *type, *variant;
    double figures[FIGURE_COUNT]; /* NaN where unknown */
    text words[WORD_COUNT];
    listing_line *lines;
    size_t line_count;
    source_line *source_lines; /* only the last of a GPU kernel's profiles has these */
    size_t source_line_count;
    observation *observations;
    size_t observation_count;
} profile;

typedef struct {
    profile *items;
    size_t count;
} profile_list;

#define EACH_OBSERVATION(o, p)                                                                               \
    for (const observation *o = (p)->observations; o != (p)->observations + (p)->observation_count; o++)

/* With nothing known yet. */
profile *profile_add(profile_list *list, const char *workload, const char *case_name, const char *type,
                     const char *variant);
void profiles_free(profile_list *list);

/* An emulated kernel's profile has its instructions, but no cycles and so nothing that bounds it. */
static inline bool has_cycles(const profile *p) {
    return !isnan(p->figures[CYCLES]);
}

static inline bool is_of_cpu(const profile *p) {
    return has_cycles(p) || !isnan(p->figures[INSTRUCTIONS]);
}

static inline bool on_long_arrays(const profile *p, const char *technique) {
    return strstr(p->words[ON_LONG_ARRAYS].s, technique);
}

/* The farthest from the core at which it was timed. */
static inline data_level last_level(const profile *p) {
    data_level at = IN_MEMORY;
    while (at > IN_L1 && isnan(p->figures[CYCLES + at]))
        at--;
    return at;
}

/* As CSV, with the header. A NULL machine leaves that column out. */
void write_profiles(FILE *out, const profile_list *list, const char *machine);
bool profiles_store(const profile_list *list, const char *folder, const char *machine, error *e);
/* A folder without them gives none. The table owns the names; free both either way. */
bool profiles_read(profile_list *list, table *names, const char *folder, error *e);
