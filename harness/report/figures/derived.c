#include "report/figures/derived.h"

#include "base/alloc.h"
#include "report/output.h"
#include "statistics/roofs.h"
#include <ctype.h>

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

static bool is_wanted(const derived_file *file, const result_set *s) {
    EACH_SECTION (in, s)
        if (!file->is_wanted_for || file->is_wanted_for(in))
            return true;
    return false;
}

static bool write_file(const derived_file *file, const result_set *s, const char *folder, error *e) {
    draft d;
    if (!draft_open(&d, folder, file->name, e))
        return false;
    fprintf(d.stream, "%s\n", file->header);
    EACH_SECTION (in, s)
        if (!file->is_wanted_for || file->is_wanted_for(in))
            file->write_rows(d.stream, in);
    return output_commit(&d, e);
}

bool write_derived(const derived_file *const files[], const result_set *s, const char *folder, error *e) {
    bool ok = true;
    for (const derived_file *const *file = files; ok && *file; file++)
        ok = !is_wanted(*file, s) || outputs_are_ours(folder, (*file)->name, e);
    for (const derived_file *const *file = files; ok && *file; file++)
        ok = !is_wanted(*file, s) || write_file(*file, s, folder, e);
    return ok;
}

void write_keys(FILE *out, const section *in, const series *line, const point *p) {
    const char *const names[] = {line->kernel->from->name.s, in->workload, in->case_name, in->type,
                                 line->kernel->name};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        write_key(out, names[i]);
    fprintf(out, "%zu,%s,%.0zu,%.0zu,%s,%s", p->n, plain(line->params).s, line->threads, line->block,
            plain(line->memory).s, plain(line->cache).s); /* %.0zu leaves 0 empty */
}

void write_numbers(FILE *out, const double numbers[], size_t count) {
    for (size_t i = 0; i < count; i++)
        fprintf(out, isnan(numbers[i]) ? "," : ",%.6g", numbers[i]);
}

void end_with_place(FILE *out, const section *in, const series *line, const point *p, bool disturbed) {
    size_t column = 0;
    for (const size_t *n = in->sizes; *n != p->n; n++)
        column += is_on_the_axes(in, *n);
    fprintf(out, ",%s,%zu,%zu,%d\n", in->id.s, p->time.count ? line->number : 0, column + 1, disturbed);
}

void end_with_rates(FILE *out, const section *in, const point *p) {
    const double rates[] = {p->flops / p->time.mean / 1e9, p->flops / p->time.max / 1e9,
                            p->flops / p->time.min / 1e9};
    fprintf(out, ",%zu", p->n);
    write_numbers(out, rates, COUNT_OF(rates));
    fprintf(out, ",%s,%d\n", operations_unit(in), p->time.disturbed);
}
