/* Reads the rows of a results folder into cells. */
#include "report/study.h"

#include "base/alloc.h"
#include "results/store.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    const table *table;
    size_t index;
} row;

static const char *field(row r, const char *column) {
    return table_get(r.table, r.index, column);
}

static bool refuse(row r, const char *column, const char *expected, error *e) {
    return BAD_INPUT(e, "%s, line %zu: %s is '%s', not %s", r.table->path, r.table->lines[r.index], column,
                     field(r, column), expected);
}

static bool read_count(row r, const char *column, size_t *count, error *e) {
    return parse_count(field(r, column), SIZE_MAX / 4, count) || refuse(r, column, "a whole number", e);
}

static bool read_count_or_zero(row r, const char *column, size_t *count, error *e) {
    *count = 0;
    return !*field(r, column) || read_count(r, column, count, e);
}

static bool read_positive(row r, const char *column, double *number, error *e) {
    char *end;
    *number = strtod(field(r, column), &end);
    return (!*end && isfinite(*number) && *number > 0) || refuse(r, column, "a number above 0", e);
}

static bool load_kernels(study *s, error *e) {
    s->kernels = allocate(s->variants.rows, sizeof *s->kernels);
    for (row r = {&s->variants, 0}; r.index < r.table->rows; r.index++) {
        s->kernels[r.index] = (kernel){
            field(r, "workload"),         field(r, "type"),
            field(r, "variant"),          field(r, "language"),
            field(r, "library"),          field(r, "description"),
            role_named(field(r, "role")), same(field(r, "language"), "cuda"),
        };
        if (s->kernels[r.index].role == ROLE_COUNT)
            return refuse(r, "role", "a known role", e);
    }
    return true;
}

static section *section_of(study *s, row r) {
    section key = {.workload = field(r, "workload"), .case_name = field(r, "case"), .type = field(r, "type")};
    for (section *x = s->sections; x < s->sections + s->section_count; x++)
        if (same(x->workload, key.workload) && same(x->case_name, key.case_name) && same(x->type, key.type))
            return x;
    section *added = APPEND(s->sections, s->section_count);
    *added = key;
    return added;
}

static const kernel *kernel_named(const study *s, const section *in, const char *name) {
    for (const kernel *k = s->kernels; k < s->kernels + s->variants.rows; k++)
        if (same(k->name, name) && same(k->workload, in->workload) && same(k->type, in->type))
            return k;
    return NULL;
}

static series *series_of(section *in, const series *key) {
    for (series *x = in->series; x < in->series + in->series_count; x++)
        if (x->kernel == key->kernel && x->threads == key->threads && x->block == key->block &&
            same(x->params, key->params) && same(x->memory, key->memory) && same(x->cache, key->cache))
            return x;
    series *added = APPEND(in->series, in->series_count);
    *added = *key;
    return added;
}

/* The cell that a row's keys name, made if it is new; NULL after an error. */
static point *point_of(study *s, row r, error *e) {
    section *in = section_of(s, r);
    series key = {kernel_named(s, in, field(r, "variant")), field(r, "params"), field(r, "memory"),
                  .cache = field(r, "cache")};
    size_t n;
    if ((!key.kernel && !refuse(r, "variant", "one that variants.csv lists for this workload and type", e)) ||
        !read_count(r, "n", &n, e) || !read_count_or_zero(r, "threads", &key.threads, e) ||
        !read_count_or_zero(r, "block", &key.block, e))
        return NULL;
    series *line = series_of(in, &key);
    point *p = find_point(line, n);
    if (!p) {
        p = APPEND(line->points, line->point_count);
        *p = (point){.n = n, .status = "ok", .note = "", .rounding_error = (double)NAN};
    }
    return p;
}

static bool add_run(point *p, row r, error *e) {
    size_t run, count = p->time.count;
    double seconds;
    if (!read_count(r, "run", &run, e) || !read_positive(r, "seconds", &seconds, e))
        return false;
    if (run == 0) /* the first call is outside the statistics */
        return true;
    for (size_t i = 0; i < count; i++)
        if (p->runs[i] == run)
            return refuse(r, "run", "new: this cell already has a row for that run", e);
    *APPEND(p->runs, count) = run;
    *APPEND(p->seconds, p->time.count) = seconds;
    p->in_cache = p->in_cache || strstr(field(r, "flags"), "in_cache");
    p->throttled = p->throttled || strstr(field(r, "flags"), "throttled");
    p->lenient = p->lenient || strstr(field(r, "flags"), "lenient");
    p->note = p->lenient ? field(r, "note") : p->note;
    return true;
}

static bool load_sample(study *s, row r, error *e) {
    const char *status = field(r, "status");
    point *p = point_of(s, r, e);
    if (!p || !read_count(r, "group", &p->group, e) || !read_positive(r, "bytes", &p->bytes, e))
        return false;
    if (same(status, "ok"))
        return add_run(p, r, e);
    p->status = status;
    p->note = field(r, "note");
    return same(status, "skip") || same(status, "fail") || refuse(r, "status", "ok, skip or fail", e);
}

static bool load_samples(study *s, error *e) {
    for (row r = {&s->samples, 0}; r.index < r.table->rows; r.index++)
        if (same(field(r, "phase"), "total") && !load_sample(s, r, e))
            return false;
    return s->section_count || BAD_INPUT(e, "%s holds no measurements yet", s->samples.path);
}

static bool group_is_stored(const study *s, size_t number) {
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                if (p->group == number)
                    return true;
    return false;
}

static bool load_rounding_errors(study *s, error *e) {
    for (row r = {&s->checks, 0}; r.index < r.table->rows; r.index++) {
        size_t number;
        char *end;
        if (!read_count_or_zero(r, "group", &number, e))
            return false;
        if (!*field(r, "rounding_error") || !group_is_stored(s, number))
            continue;
        point *p = point_of(s, r, e);
        if (!p)
            return false;
        p->rounding_error = strtod(field(r, "rounding_error"), &end);
        if (*end || !(p->rounding_error >= 0))
            return refuse(r, "rounding_error", "a number", e);
    }
    return true;
}

bool study_load(study *s, const char *folder, error *e) {
    *s = (study){0};
    if (!facts_read(&s->facts, folder, e) ||
        !table_read(&s->variants, folder, "variants.csv", VARIANT_COLUMNS, e) ||
        !table_read(&s->samples, folder, "samples.csv", SAMPLE_COLUMNS, e) ||
        !table_read(&s->checks, folder, "checks.csv", CHECK_COLUMNS, e) || !load_kernels(s, e) ||
        !load_samples(s, e) || !load_rounding_errors(s, e))
        return false;
    study_arrange(s);
    return true;
}

void study_free(study *s) {
    EACH_SECTION (in, s) {
        EACH_SERIES (line, in) {
            EACH_POINT (p, line) {
                free(p->seconds);
                free(p->runs);
            }
            free(line->points);
        }
        free(in->series);
        free(in->sizes);
    }
    free(s->sections);
    free(s->kernels);
    table_free(&s->variants);
    table_free(&s->samples);
    table_free(&s->checks);
    facts_free(&s->facts);
}

point *find_point(const series *line, size_t n) {
    for (size_t i = 0; i < line->point_count; i++)
        if (line->points[i].n == n)
            return &line->points[i];
    return NULL;
}

const point *timed_point(const series *line, size_t n) {
    const point *p = line ? find_point(line, n) : NULL;
    return p && p->time.count ? p : NULL;
}

bool is_lenient(const series *line) {
    EACH_POINT (p, line)
        if (p->lenient)
            return true;
    return false;
}
