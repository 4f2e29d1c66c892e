/* Speed targets, and targets.csv, in which a benchmark stores them with its results. A target is one row: a
 * measure, what that is taken against, and a threshold. docs/results.md describes the columns. */
#pragma once

#include "base/table.h"
#include "workload/element.h"

/* Which of a variant's cells a target is for. */
typedef enum {
    IN_ANY_PLACE,
    ON_ONE_THREAD,
    ON_THREADS,
    ON_THE_GPU,
    WHEN_STREAMED,
    TARGET_PLACES
} target_place;

typedef enum {
    NO_MEASURE,       /* the row only asks that its size be measured */
    SPEEDUP,          /* over BEST_PEER or a named variant; when streamed, over BARE_UPLOAD or PINNED_CALL */
    BANDWIDTH,        /* in GB/s */
    SHARE_OF_PEAK,    /* of the GPU's peak memory bandwidth */
    SHARE_OF_RATE,    /* of the rate of the variant's namesake in the workload that `against` names */
    ROUNDING_GAIN,    /* each CPU peer's rounding error over the variant's */
    ERROR_RATIO,      /* the variant's error over the best peer's, which must be at most the threshold */
    TIME_PER_ELEMENT, /* its change from another size or case, which must be within the threshold */
    SCRATCH_SHARE,    /* scratch and index data as a share of one array, which must be under the threshold */
    TARGET_MEASURES
} target_measure;
#define BEST_PEER "best_peer"
#define BARE_UPLOAD "upload"
#define PINNED_CALL "pinned"

typedef struct {
    element_type type;
    size_t n;
    target_place place;
    target_measure measure;
    const char *against; /* NULL if the measure needs nothing */
    double threshold;
    const char *variant;   /* NULL for every tuned variant */
    const char *case_name; /* NULL for every case */
    const char *shape;     /* as --shape takes it, with n as its size; NULL for the shape that n gives */
    const char *workload;
} target;

typedef struct {
    target *items;
    size_t count;
} target_list;

static inline bool is_for_case(const target *t, const char *workload_name, const char *case_name) {
    return same(t->workload, workload_name) && (!t->case_name || same(t->case_name, case_name));
}

static inline bool is_for_variant(const target *t, const char *name, bool is_tuned) {
    return t->variant ? same(t->variant, name) : is_tuned;
}

static inline bool is_over_peers(const target *t) {
    return t->measure == SPEEDUP && same(t->against, BEST_PEER);
}

/* The place of a cell that does not include transfers. */
static inline target_place place_for(bool on_gpu, size_t threads) {
    return on_gpu ? ON_THE_GPU : threads > 1 ? ON_THREADS : ON_ONE_THREAD;
}

#define EACH_TARGET(t, list) for (const target *t = (list)->items; t < (list)->items + (list)->count; t++)

bool targets_store(const target_list *list, const char *folder, const char *machine, error *e);
/* A folder without targets.csv leaves both empty. The table owns the strings; free both either way. */
bool targets_read(target_list *list, table *rows, const char *folder, error *e);
