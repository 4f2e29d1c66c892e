/* A results folder, loaded and arranged for reporting. Nothing here depends on the machine that reads it. */
#pragma once

#include "base/table.h"
#include "registry/registry.h"
#include "report/stats.h"
#include "results/facts.h"

/* A row of variants.csv. */
typedef struct {
    const char *workload, *type, *name, *language, *library, *description;
    role role;
    bool on_gpu;
} kernel;

/* A cell. It was timed if time.count is not 0. */
typedef struct {
    size_t n, group;
    double bytes;
    const char *status, *note;
    double *seconds; /* the timed runs, */
    size_t *runs;    /* and their numbers */
    summary time;
    bool in_cache, throttled;
    bool lenient;          /* timed although it failed the sweep, as `note` says */
    double rounding_error; /* NaN if there is none */
} point;

/* The cells that differ only in size: a row of a table, or a line in a figure. */
typedef struct {
    const kernel *kernel;
    const char *params, *memory, *cache;
    size_t threads, block; /* 0 where they do not apply */
    text label;
    point *points; /* by rising size */
    size_t point_count;
    size_t number; /* from 1, among those of its section that have a time; otherwise 0 */
} series;

/* One workload, case and type. */
typedef struct {
    const char *workload, *case_name, *type;
    text title, id; /* "dot, i32" and "dot-i32" */
    series *series;
    size_t series_count, timed_series;
    size_t *sizes; /* rising */
    size_t size_count;
} section;

typedef struct {
    facts facts;
    table variants, samples, checks; /* these own the strings above */
    kernel *kernels;
    section *sections;
    size_t section_count;
    size_t groups_stored;
} study;

/* Call study_free either way. */
bool study_load(study *s, const char *folder, error *e);
void study_free(study *s);

/* Gives the sections their order, names and statistics. study_load ends with it. */
void study_arrange(study *s);

/* NULL if there is no such cell; timed_point is NULL also if it has no time. */
point *find_point(const series *line, size_t n);
const point *timed_point(const series *line, size_t n);

/* Whether any of its cells is. */
bool is_lenient(const series *line);

#define EACH_SECTION(s, study)                                                                               \
    for (const section *s = (study)->sections; s < (study)->sections + (study)->section_count; s++)
#define EACH_SERIES(line, s)                                                                                 \
    for (const series *line = (s)->series; line < (s)->series + (s)->series_count; line++)
#define EACH_POINT(p, line)                                                                                  \
    for (const point *p = (line)->points; p < (line)->points + (line)->point_count; p++)
