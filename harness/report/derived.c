#include "report/derived.h"

#include "base/alloc.h"
#include "report/output.h"
#include "results/format.h"
#include "statistics/compare.h"
#include <ctype.h>
#include <math.h>

static char look_alike(char c) {
    return (char)(c == ',' ? ';' : c == '"' ? '\'' : c == '\\' ? '/' : iscntrl((unsigned char)c) ? ' ' : c);
}

static const char *guard_for(const char *field) {
    return *field && strchr("=+-@#", *field) ? "'" : "";
}

text plain(const char *field) {
    text t = text_of("%s%s", guard_for(field), field);
    for (char *c = t.s; *c; c++)
        *c = look_alike(*c);
    return t;
}

/* A key stays whole however long it is, since a variant may go by its path. */
static void write_key(FILE *out, const char *field) {
    fputs(guard_for(field), out);
    for (const char *c = field; *c; c++)
        fputc(look_alike(*c), out);
    fputc(',', out);
}

bool write_derived(const result_set *s, const char *folder, const char *name, const char *header,
                   void (*write_rows)(FILE *, const result_set *, const section *), error *e) {
    draft d;
    if (!draft_open(&d, folder, name, e))
        return false;
    fprintf(d.stream, "%s\n", header);
    EACH_SECTION (in, s)
        write_rows(d.stream, s, in);
    return output_commit(&d, e);
}

void write_keys(FILE *out, const section *in, const series *line, const point *p) {
    const char *const names[] = {line->kernel->from->name.s, in->workload, in->case_name, in->type,
                                 line->kernel->name};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        write_key(out, names[i]);
    fprintf(out, "%zu,%s,%.0zu,%.0zu,%s,%s", p->n, plain(line->params).s, line->threads, line->block,
            plain(line->memory).s, plain(line->cache).s); /* %.0zu leaves 0 empty */
}

static void write_number(FILE *out, double number) {
    fputc(',', out);
    if (!isnan(number))
        fprintf(out, "%.6g", number);
}

void write_numbers(FILE *out, const double numbers[], size_t count) {
    for (size_t i = 0; i < count; i++)
        write_number(out, numbers[i]);
}

static void write_ratio(FILE *out, const series *against, ratio r) {
    fprintf(out, ",%s", plain(against->kernel->name).s);
    write_number(out, r.value);
    write_number(out, r.low);
    write_number(out, r.high);
}

void end_with_place(FILE *out, const section *in, const series *line, const point *p, bool disturbed) {
    size_t column = 0;
    for (const size_t *n = in->sizes; *n != p->n; n++)
        column += is_on_the_axes(in, *n);
    fprintf(out, ",%s,%zu,%zu,%d\n", in->id.s, p->time.count ? line->number : 0, column + 1, disturbed);
}

static void write_summary(FILE *out, const result_set *s, const section *in) {
    (void)s;
    EACH_SERIES (line, in)
        EACH_POINT (p, line) {
            const summary *t = &p->time;
            write_keys(out, in, line, p);
            fprintf(out, ",%zu", t->count);
            const double numbers[] = {t->mean,   t->median,        t->min,           t->max,
                                      t->stddev, gb_per_second(p), p->rounding_error};
            for (size_t i = 0; i < COUNT_OF(numbers); i++)
                write_number(out, t->count ? numbers[i] : (double)NAN);
            row_flags flags = {p->in_cache, p->throttled, p->lenient, p->periodic, .disturbed = t->disturbed};
            fprintf(out, ",%.0f,%s,%s", p->bytes > 0 ? p->bytes : 0, flags_text(flags).s, p->status);
            end_with_place(out, in, line, p, t->disturbed);
        }
}

bool is_a_baseline(const result_set *s, const section *in, const series *line) {
    role r = line->kernel->role;
    return s->is_typed ? line->number && line->number < in->timed_series
                       : is_baseline(r) && baseline_of(in, r) == line;
}

/* In a typed table, each row is a baseline for those below it. */
static void write_speedups(FILE *out, const result_set *s, const section *in) {
    EACH_SERIES (baseline, in) {
        if (!is_a_baseline(s, in, baseline))
            continue;
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                if (p->time.count && timed_point(baseline, p->n) && (!s->is_typed || line > baseline)) {
                    ratio r = speedup_over(timed_point(baseline, p->n), p);
                    write_keys(out, in, line, p);
                    write_ratio(out, baseline, r);
                    end_with_place(out, in, line, p, r.disturbed);
                }
    }
}

static void write_peers(FILE *out, const result_set *s, const section *in) {
    (void)s;
    EACH_SERIES (line, in)
        EACH_POINT (p, line) {
            contest c = contest_of(in, line, p);
            if (!c.peer)
                continue;
            write_keys(out, in, line, p);
            write_ratio(out, c.peer, c.ratio);
            end_with_place(out, in, line, p, c.ratio.disturbed);
        }
}

bool write_derived_numbers(const result_set *s, const char *folder, error *e) {
    return write_derived(s, folder, "summary.csv",
                         KEY_COLUMNS
                         ",runs,mean_s,median_s,min_s,max_s,stddev_s,gb_per_s,rounding_error,bytes,flags,"
                         "status," PLACE_COLUMNS,
                         write_summary, e) &&
           write_derived(s, folder, "speedup.csv",
                         KEY_COLUMNS ",baseline,speedup,speedup_low,speedup_high," PLACE_COLUMNS,
                         write_speedups, e) &&
           (s->is_typed ||
            write_derived(s, folder, "peers.csv",
                          KEY_COLUMNS ",peer,ratio,ratio_low,ratio_high," PLACE_COLUMNS, write_peers, e));
}
