/* Results folders, loaded and arranged for reporting. Nothing here depends on the machine that reads them. */
#pragma once

#include "base/stats.h"
#include "base/table.h"
#include "registry/memory.h"
#include "registry/registry.h"
#include "results/facts.h"
#include "results/profile.h"
#include "results/targets.h"
#include "workload/accuracy.h"

/* Beyond these, tables and figures would be of no use to anyone, and slow to make. */
enum { MOST_KERNELS = 5000, MOST_SERIES = 1000, MOST_SIZES = 1000 };

/* One folder. */
typedef struct {
    facts facts;
    table variants, samples, checks, profile_names; /* these own the strings below */
    table code;                                     /* with no rows if the folder has no code.csv */
    table target_rows;                              /* with no columns if the folder has no targets.csv */
    target_list targets;
    profile_list profiles;
    text name; /* its machine's, with a number if an earlier folder has the same */
    size_t groups_stored;
} source;

/* A row of variants.csv. */
typedef struct {
    const source *from;
    const char *workload, *type, *name, *language, *library, *description;
    const char *path; /* of the file that it was loaded from, or "" */
    role role;
    bool on_gpu;
} kernel;

typedef struct {
    const char *name;
    run_times times;
} own_step;

/* A status that no file stores: see impossible.h. */
#define IMPOSSIBLE "impossible"

/* A cell. It was timed if time.count is not 0. */
typedef struct {
    size_t n, group;
    double bytes,
        flops; /* bytes is NaN if a call reads only a part of its arrays; flops is 0 if none are stated */
    const char *flop_type; /* and this is then NULL or "" */
    const char *shape;     /* as --shape takes it; NULL or "" if it is not known */
    const char *status, *note;
    run_times total, phases[PHASE_COUNT];
    run_times ceiling, rate_baseline; /* for as many bytes, in the rounds that measured them */
    run_times bare;                   /* of the kernel's own unit, such as AMX, for as many operations */
    size_t preempted_runs, set_aside_runs;
    own_step *steps; /* those that the kernel named, in its order */
    size_t step_count;
    double scratch_bytes;     /* NaN if unknown */
    size_t index_bytes, side; /* of its index arrays, and of its cache blocks; 0 if it has none */
    double prepare_seconds;   /* 0 if the kernel has no such step */
    double first_seconds;     /* run 0; 0 if there is none */
    summary time;
    bool in_cache, throttled;
    bool periodic;              /* its kernel is slow at fixed intervals of its own calls */
    bool lenient;               /* timed although it failed the sweep, as `note` says */
    double rounding_error;      /* NaN if there is none */
    const char *result;         /* "" if it returns none */
    const char *output;         /* the ends of the array that it wrote, or "" */
    double errors[ERROR_KINDS]; /* only one cell of a kernel and size has them */
    bool has_error[ERROR_KINDS];
} point;

/* The cells that differ only in size: a row of a table, or a line in a figure. */
typedef struct {
    const kernel *kernel;
    const char *params, *memory, *cache;
    memory_mode mode;
    size_t threads, block; /* 0 where they do not apply */
    text label;
    bool is_other_shape; /* it was given a shape, beside a row of its kernel that has sizes: no figure draws
                            it */
    point *points;       /* by rising size */
    size_t point_count;
    size_t
        number; /* from 1, among those of its section that have a time, and no other side or shape; else 0 */
} series;

/* One workload, case and type. */
typedef struct {
    const char *workload, *case_name, *type;
    const struct workload *built_in; /* NULL if it came by --reference, or this build lacks it */
    const char *about, *inputs;      /* "" if they are not known */
    text name, title, id;            /* "scan inclusive", "scan inclusive, i32" and "scan-inclusive-i32" */
    series *series;
    size_t series_count, timed_series;
    size_t *sizes; /* rising */
    size_t size_count;
    const struct result_set *whole; /* the set that it was loaded into, with all its sections */
} section;

typedef struct result_set {
    source *sources;
    size_t source_count;
    kernel *kernels; /* those of the first folder, then of the second, and so on */
    size_t kernel_count;
    section *sections;
    size_t section_count;
    /* What was measured only for a study's roofline, and is in no table: see studies/companions.h. These
     * follow the sections in their array. */
    const section *companions;
    size_t companion_count;
    bool is_typed; /* made from a table of means: see typed.h */
} result_set;

/* load.c. Call result_set_free either way. */
bool result_set_load(result_set *s, const char *const folders[], size_t count, error *e);
void result_set_free(result_set *s);

/* arrange.c: gives the sections their order, names and statistics. result_set_load ends with it. */
void result_set_arrange(result_set *s);

/* NULL if there is no such cell; timed_point is NULL also if it has no time. */
point *find_point(const series *line, size_t n);
const point *timed_point(const series *line, size_t n);
/* NULL also if it was disturbed: the cells that a sentence or a rank may rest on. */
const point *steady_point(const series *line, size_t n);

/* The profile of a row's kernel that follows `after`, or with NULL the first. NULL if there is none. */
const profile *profile_of(const section *in, const series *line, const profile *after);

/* Whether the figures have this size: whether a row has it that is no other shape. */
bool is_on_the_axes(const section *in, size_t n);

/* NULL if the cell has no such step. */
own_step *find_step(const point *p, const char *name);

static inline bool is_failure(const point *p) {
    return same(p->status, "fail") || same(p->status, IMPOSSIBLE);
}

/* The first cell of a row that has failed, or NULL. */
const point *first_failure(const series *line);
/* Whether any of its cells is. */
bool is_lenient(const series *line);

/* Whether it was asked to use another side of cache block than its own. Only the figure of sides draws it. */
bool has_other_side(const series *line);

static inline const facts *facts_of(const series *line) {
    return &line->kernel->from->facts;
}

#define EACH_SOURCE(from, set)                                                                               \
    for (const source *from = (set)->sources; from < (set)->sources + (set)->source_count; from++)
#define EACH_SECTION(s, set)                                                                                 \
    for (const section *s = (set)->sections; s < (set)->sections + (set)->section_count; s++)
#define EACH_SERIES(line, s)                                                                                 \
    for (const series *line = (s)->series; line < (s)->series + (s)->series_count; line++)
#define EACH_POINT(p, line)                                                                                  \
    for (const point *p = (line)->points; p < (line)->points + (line)->point_count; p++)
