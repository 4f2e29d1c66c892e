/* Reads the rows of results folders into cells. */
#include "statistics/result_set.h"

#include "base/alloc.h"
#include "base/fields.h"
#include "base/files.h"
#include "results/format.h"
#include <stdlib.h>

typedef struct {
    const source *from;
    const table *table;
    size_t index;
} row;

static const char *field(row r, const char *column) {
    return table_get(r.table, r.index, column);
}

static field_place place(row r, const char *column) {
    return field_named(r.table, r.index, column);
}

static bool read_whole_or_zero(row r, const char *column, size_t *count, error *e) {
    *count = 0;
    return !*field(r, column) || read_whole(place(r, column), count, e);
}

static bool is_under_limit(size_t count, int limit, const char *what, row r, error *e) {
    return count <= (size_t)limit || BAD_INPUT(e, "%s, line %zu: more than %d %s, the limit", r.table->path,
                                               r.table->lines[r.index], limit, what);
}

static bool load_kernels(result_set *s, const source *from, error *e) {
    for (row r = {from, &from->variants, 0}; r.index < r.table->rows; r.index++) {
        kernel *k = APPEND(s->kernels, s->kernel_count);
        *k = (kernel){from,
                      field(r, "workload"),
                      field(r, "type"),
                      field(r, "variant"),
                      field(r, "language"),
                      field(r, "library"),
                      field(r, "description"),
                      field(r, "path"),
                      role_named(field(r, "role")),
                      .on_gpu = same(field(r, "language"), "cuda")};
        if (k->role == ROLE_COUNT)
            return refuse_field(place(r, "role"), "a known role", e);
        if (!is_under_limit(s->kernel_count, MOST_KERNELS, "kernels", r, e))
            return false;
    }
    return true;
}

static section *section_of(result_set *s, row r, bool create) {
    section key = {.workload = field(r, "workload"), .case_name = field(r, "case"), .type = field(r, "type")};
    for (section *x = s->sections; x < s->sections + s->section_count; x++)
        if (same(x->workload, key.workload) && same(x->case_name, key.case_name) && same(x->type, key.type))
            return x;
    if (!create)
        return NULL;
    *APPEND(s->sections, s->section_count) = key;
    return &s->sections[s->section_count - 1];
}

static const kernel *kernel_of(const result_set *s, row r) {
    const char *name = field(r, "variant"), *workload_name = field(r, "workload"), *type = field(r, "type");
    for (const kernel *k = s->kernels; k < s->kernels + s->kernel_count; k++)
        if (k->from == r.from && same(k->name, name) && same(k->workload, workload_name) &&
            same(k->type, type))
            return k;
    return NULL;
}

static series *series_of(section *in, const series *key, bool create) {
    for (series *x = in->series; x < in->series + in->series_count; x++)
        if (x->kernel == key->kernel && x->threads == key->threads && x->block == key->block &&
            same(x->params, key->params) && same(x->memory, key->memory) && same(x->cache, key->cache))
            return x;
    if (!create)
        return NULL;
    *APPEND(in->series, in->series_count) = *key;
    return &in->series[in->series_count - 1];
}

/* Sets *found to the cell that a row's keys name. If there is none yet, it is made, or else NULL. */
static bool find_cell(result_set *s, row r, bool create, point **found, error *e) {
    series key = {kernel_of(s, r), field(r, "params"), field(r, "memory"), field(r, "cache"),
                  .mode = memory_named(field(r, "memory"))};
    size_t n;
    if (!key.kernel)
        return refuse_field(place(r, "variant"), "one that variants.csv lists for this workload and type", e);
    if (!read_whole(place(r, "n"), &n, e) || !read_whole_or_zero(r, "threads", &key.threads, e) ||
        !read_whole_or_zero(r, "block", &key.block, e))
        return false;
    section *in = section_of(s, r, create);
    series *line = in ? series_of(in, &key, create) : NULL;
    *found = line ? find_point(line, n) : NULL;
    if (*found || !line || !create)
        return true;
    *found = APPEND(line->points, line->point_count);
    **found = (point){n,
                      .status = "ok",
                      .note = "",
                      .output = "",
                      .rounding_error = (double)NAN,
                      .result = "",
                      .scratch_bytes = (double)NAN};
    return is_under_limit(s->section_count, MOST_SERIES, "workloads, cases and types", r, e) &&
           is_under_limit(in->series_count, MOST_SERIES, "rows in one table", r, e) &&
           is_under_limit(line->point_count, MOST_SIZES, "sizes", r, e);
}

/* The first call is outside the statistics. */
static bool add_run(run_times *times, double *first, row r, const char *column, error *e) {
    size_t run;
    double seconds;
    if (!read_whole(place(r, "run"), &run, e) || !read_seconds(place(r, column), 1, &seconds, e))
        return false;
    if (run == 0)
        *first = seconds;
    return run == 0 || run_times_add(times, run, seconds) ||
           refuse_field(place(r, "run"), "new: this cell already has a row for that run", e);
}

static bool add_if_measured(run_times *times, row r, const char *column, error *e) {
    return !*field(r, column) || add_run(times, &(double){0}, r, column, e);
}

static bool load_total(point *p, row r, error *e) {
    const char *status = field(r, "status"), *flags = field(r, "flags");
    size_t bytes, flops;
    if (!read_whole(place(r, "group"), &p->group, e) || !read_whole(place(r, "bytes"), &bytes, e) ||
        !read_whole_or_zero(r, "flops", &flops, e))
        return false;
    if (!p->n)
        return refuse_field(place(r, "n"), "above 0", e);
    p->bytes = bytes ? (double)bytes : (double)NAN;
    p->flops = (double)flops;
    if (same(status, SET_ASIDE)) {
        p->set_aside_runs++;
        return true;
    }
    if (!same(status, "ok")) {
        p->status = status;
        p->note = field(r, "note");
        return same(status, "skip") || same(status, "fail") ||
               refuse_field(place(r, "status"), "ok, " SET_ASIDE ", skip or fail", e);
    }
    size_t runs_before = p->total.count;
    if (!add_run(&p->total, &p->first_seconds, r, "seconds", e) ||
        !add_if_measured(&p->ceiling, r, "ceiling_s", e) || !add_if_measured(&p->bare, r, "bare_s", e) ||
        !add_if_measured(&p->rate_baseline, r, "yardstick_s", e))
        return false;
    p->in_cache = p->in_cache || strstr(flags, "in_cache");
    p->throttled = p->throttled || (p->total.count > runs_before && strstr(flags, "throttled"));
    p->preempted_runs += p->total.count > runs_before && strstr(flags, "preempted");
    p->periodic = p->periodic || strstr(flags, "periodic");
    p->lenient = p->lenient || strstr(flags, "lenient");
    p->note = p->lenient ? field(r, "note") : p->note;
    return true;
}

static bool load_part(point *p, row r, error *e) {
    const char *name = field(r, "phase");
    if (same(field(r, "status"), SET_ASIDE))
        return true;
    for (phase part = 0; part < PHASE_COUNT; part++)
        if (same(name, phase_names[part]))
            return add_run(&p->phases[part], &(double){0}, r, "seconds", e);
    if (same(name, "prepare"))
        return read_real(place(r, "seconds"), &p->prepare_seconds, e);
    if (!is_step_name(name) || (!find_step(p, name) && p->step_count == MOST_STEPS))
        return true;
    if (!find_step(p, name))
        APPEND(p->steps, p->step_count)->name = name;
    return add_run(&find_step(p, name)->times, &(double){0}, r, "seconds", e);
}

/* Totals first, since only they make a cell. */
static bool load_samples(result_set *s, const source *from, error *e) {
    bool any = false;
    point *p = NULL;
    for (row r = {from, &from->samples, 0}; r.index < r.table->rows; r.index++)
        if (same(field(r, "phase"), "total") &&
            !(any = find_cell(s, r, true, &p, e) && p && load_total(p, r, e)))
            return false;
    for (row r = {from, &from->samples, 0}; r.index < r.table->rows; r.index++)
        if (!same(field(r, "phase"), "total") &&
            (!find_cell(s, r, false, &p, e) || (p && !load_part(p, r, e))))
            return false;
    return any || BAD_INPUT(e, "%s holds no measurements yet", from->samples.path);
}

static bool load_errors(point *p, row r, error *e) {
    for (error_kind kind = 0; kind < ERROR_KINDS; kind++) {
        text column = text_of("error_%s", error_kind_name(kind));
        p->has_error[kind] = *field(r, column.s);
        if (p->has_error[kind] && !read_real(place(r, column.s), &p->errors[kind], e))
            return false;
    }
    return true;
}

/* A group's checks are stored before its samples, and so may be there without them. */
static bool load_checks(result_set *s, const source *from, error *e) {
    for (row r = {from, &from->checks, 0}; r.index < r.table->rows; r.index++) {
        point *p = NULL;
        if (*field(r, "n") && !find_cell(s, r, false, &p, e))
            return false;
        if (!p)
            continue;
        p->output = field(r, "output");
        p->flop_type = field(r, "flop_type");
        p->result = field(r, "result");
        p->shape = field(r, "shape");
        if (!read_whole_or_zero(r, "index_bytes", &p->index_bytes, e) ||
            !read_whole_or_zero(r, "side", &p->side, e) ||
            (*field(r, "result") && !read_real(place(r, "result"), &(double){0}, e)) ||
            (*field(r, "scratch_bytes") && !read_real(place(r, "scratch_bytes"), &p->scratch_bytes, e)) ||
            (*field(r, "rounding_error") && !read_real(place(r, "rounding_error"), &p->rounding_error, e)) ||
            !load_errors(p, r, e))
            return false;
    }
    return true;
}

static bool read_folder(source *from, const char *folder, error *e) {
    return facts_read(&from->facts, folder, e) &&
           table_read(&from->variants, folder, "variants.csv", VARIANT_COLUMNS, e) &&
           table_read(&from->samples, folder, "samples.csv", SAMPLE_COLUMNS, e) &&
           table_read(&from->checks, folder, "checks.csv", CHECK_COLUMNS, e) &&
           profiles_read(&from->profiles, &from->profile_names, folder, e) &&
           targets_read(&from->targets, &from->target_rows, folder, e) &&
           (!file_exists(folder, "code.csv") || table_read(&from->code, folder, "code.csv", CODE_COLUMNS, e));
}

/* All the kernels come first, so that they stay where the cells point. */
bool result_set_load(result_set *s, const char *const folders[], size_t count, error *e) {
    *s = (result_set){allocate(count, sizeof *s->sources), .source_count = count};
    for (size_t i = 0; i < count; i++)
        if (!read_folder(&s->sources[i], folders[i], e) || !load_kernels(s, &s->sources[i], e))
            return false;
    EACH_SOURCE (from, s)
        if (!load_samples(s, from, e) || !load_checks(s, from, e))
            return false;
    result_set_arrange(s);
    EACH_SECTION (in, s)
        if (in->size_count > MOST_SIZES)
            return BAD_INPUT(e, "%s has more than %d sizes, the limit", in->title.s, MOST_SIZES);
    return true;
}
