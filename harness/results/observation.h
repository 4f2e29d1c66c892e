/* One thing that was seen at an instruction of a CPU kernel's hot loop: a hazard, or the pattern of its
 * accesses. */
#pragma once

#include "isa/instruction.h"

typedef enum {
    NO_PATTERN,
    CONTIGUOUS,
    IN_A_TABLE,  /* in no order, but within half of L1 */
    IN_BLOCKS,   /* with a stride, but it soon comes back for the rest of each line */
    STRIDED,     /* these and those below waste most of each line that they bring in */
    CONFLICTING, /* its lines evict each other from a few of L1's sets */
    AT_RANDOM,
    DEPENDENT, /* each address comes from what it loaded last */
    PATTERN_COUNT
} access_pattern;

/* Every x86 CPU's L1 has so many sets. */
enum { L1_SETS = 64 };

/* Each is a column. */
typedef enum {
    TIMES, /* that the hazard occurs, for each element */
    COST,  /* the cycles that so many take on this CPU, when nothing else holds them up */
    SHARE, /* of the instructions, for a library; of the cache lines that the loop brings in, for a pattern */
    STRIDE,   /* in bytes */
    LINE_USE, /* the share of each line that the loop uses while it is followed */
    OBSERVED_FIGURE_COUNT
} observed_figure;

typedef struct {
    hazard hazard;
    access_pattern pattern;
    bool stores;
    text instruction, place;
    text name;                             /* of the array, or of the library's function; or "" */
    double figures[OBSERVED_FIGURE_COUNT]; /* NaN where it has none */
} observation;

/* These are the words of the CSV files. */
extern const char *const hazard_names[HAZARD_COUNT], *const pattern_names[PATTERN_COUNT];

static inline const char *observation_name(const observation *o) {
    return o->hazard ? hazard_names[o->hazard] : pattern_names[o->pattern];
}
